<?xml version="1.0" encoding="UTF-8"?>
<tileset name="letters" tilewidth="2" tileheight="2" tilecount="4" columns="4">
 <image source="../images/tiles.png" width="8" height="2"/>
 <tile id="1" type="crate">
  <properties>
   <property name="tierline.box" value="-1,-2,0,3,4,5"/>
   <property name="tierline.sort_point" value="0.5,1"/>
   <property name="weight" type="int" value="7"/>
  </properties>
  <objectgroup><object id="1" x="0" y="1" width="2" height="1"/></objectgroup>
 </tile>
 <tile id="3"><animation><frame tileid="3" duration="100"/><frame tileid="0" duration="50"/></animation></tile>
</tileset>
