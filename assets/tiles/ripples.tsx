<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ripples" tilewidth="64" tileheight="32" tilecount="40" columns="5">
 <image source="ripples.png" width="320" height="256"/>
 <tile id="0">
  <animation>
   <frame tileid="0" duration="160"/>
   <frame tileid="1" duration="160"/>
   <frame tileid="2" duration="160"/>
   <frame tileid="3" duration="160"/>
   <frame tileid="4" duration="160"/>
   <frame tileid="5" duration="160"/>
   <frame tileid="6" duration="160"/>
   <frame tileid="7" duration="160"/>
  </animation>
 </tile>
 <tile id="8">
  <animation>
   <frame tileid="8" duration="160"/>
   <frame tileid="9" duration="160"/>
   <frame tileid="10" duration="160"/>
   <frame tileid="11" duration="160"/>
   <frame tileid="12" duration="160"/>
   <frame tileid="13" duration="160"/>
   <frame tileid="14" duration="160"/>
   <frame tileid="15" duration="160"/>
  </animation>
 </tile>
 <tile id="16">
  <animation>
   <frame tileid="16" duration="160"/>
   <frame tileid="17" duration="160"/>
   <frame tileid="18" duration="160"/>
   <frame tileid="19" duration="160"/>
   <frame tileid="20" duration="160"/>
   <frame tileid="21" duration="160"/>
   <frame tileid="22" duration="160"/>
   <frame tileid="23" duration="160"/>
  </animation>
 </tile>
 <tile id="24">
  <animation>
   <frame tileid="24" duration="160"/>
   <frame tileid="25" duration="160"/>
   <frame tileid="26" duration="160"/>
   <frame tileid="27" duration="160"/>
   <frame tileid="28" duration="160"/>
   <frame tileid="29" duration="160"/>
   <frame tileid="30" duration="160"/>
   <frame tileid="31" duration="160"/>
  </animation>
 </tile>
 <tile id="32">
  <animation>
   <frame tileid="32" duration="160"/>
   <frame tileid="33" duration="160"/>
   <frame tileid="34" duration="160"/>
   <frame tileid="35" duration="160"/>
   <frame tileid="36" duration="160"/>
   <frame tileid="37" duration="160"/>
   <frame tileid="38" duration="160"/>
   <frame tileid="39" duration="160"/>
  </animation>
 </tile>
</tileset>
