<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="walls" tilewidth="64" tileheight="64" tilecount="36" columns="6">
 <image source="walls.png" width="384" height="384"/>
 <tile id="0">
  <properties>
   <property name="tierline.team_mask" type="float" value="16"/>
   <property name="tierline.terrain" value="Wall"/>
  </properties>
 </tile>
 <tile id="1">
  <properties>
   <property name="tierline.team_mask" type="float" value="17"/>
  </properties>
 </tile>
 <tile id="2">
  <properties>
   <property name="tierline.team_mask" type="float" value="18"/>
  </properties>
 </tile>
 <tile id="3">
  <properties>
   <property name="tierline.team_mask" type="float" value="19"/>
  </properties>
 </tile>
 <tile id="4">
  <properties>
   <property name="tierline.team_mask" type="float" value="20"/>
  </properties>
 </tile>
 <tile id="5">
  <properties>
   <property name="tierline.team_mask" type="float" value="21"/>
  </properties>
 </tile>
 <tile id="6">
  <properties>
   <property name="tierline.team_mask" type="float" value="22"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="tierline.team_mask" type="float" value="23"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="tierline.team_mask" type="float" value="24"/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="tierline.team_mask" type="float" value="25"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="tierline.team_mask" type="float" value="26"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="tierline.team_mask" type="float" value="27"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="tierline.team_mask" type="float" value="28"/>
  </properties>
 </tile>
 <tile id="13">
  <properties>
   <property name="tierline.team_mask" type="float" value="29"/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="tierline.team_mask" type="float" value="30"/>
  </properties>
 </tile>
 <tile id="15">
  <properties>
   <property name="tierline.team_mask" type="float" value="31"/>
  </properties>
 </tile>
 <wangsets>
  <wangset name="Walls" type="edge" tile="-1">
   <wangcolor name="Wall" color="#ff0000" tile="-1" probability="1"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="5" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="9" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="10" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="11" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="12" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="13" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="14" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="15" wangid="1,0,1,0,1,0,1,0"/>
  </wangset>
 </wangsets>
</tileset>
