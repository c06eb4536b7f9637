<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="shadows" tilewidth="1122" tileheight="451" tilecount="35" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="1122" height="451" source="shadows/highlands.png"/>
 </tile>
 <tile id="1">
  <image width="290" height="132" source="shadows/west_keep.png"/>
 </tile>
 <tile id="2">
  <image width="246" height="122" source="shadows/west_hangar.png"/>
 </tile>
 <tile id="3">
  <image width="138" height="60" source="shadows/west_reactor.png"/>
 </tile>
 <tile id="4">
  <image width="158" height="74" source="shadows/west_silos.png"/>
 </tile>
 <tile id="5">
  <image width="160" height="74" source="shadows/west_radar.png"/>
 </tile>
 <tile id="6">
  <image width="138" height="42" source="shadows/west_tower.png"/>
 </tile>
 <tile id="7">
  <image width="68" height="38" source="shadows/west_crates.png"/>
 </tile>
 <tile id="8">
  <image width="290" height="132" source="shadows/east_keep.png"/>
 </tile>
 <tile id="9">
  <image width="258" height="122" source="shadows/east_hangar.png"/>
 </tile>
 <tile id="10">
  <image width="138" height="60" source="shadows/east_reactor.png"/>
 </tile>
 <tile id="11">
  <image width="158" height="74" source="shadows/east_silos.png"/>
 </tile>
 <tile id="12">
  <image width="160" height="74" source="shadows/east_radar.png"/>
 </tile>
 <tile id="13">
  <image width="138" height="42" source="shadows/east_tower.png"/>
 </tile>
 <tile id="14">
  <image width="68" height="38" source="shadows/east_crates.png"/>
 </tile>
 <tile id="15">
  <image width="224" height="104" source="shadows/wall_x5.png"/>
 </tile>
 <tile id="16">
  <image width="192" height="88" source="shadows/wall_y4.png"/>
 </tile>
 <tile id="17">
  <image width="256" height="120" source="shadows/wall_y6.png"/>
 </tile>
 <tile id="18">
  <image width="256" height="120" source="shadows/wall_x6.png"/>
 </tile>
 <tile id="19">
  <image width="332" height="136" source="shadows/west_gate_pillar0.png"/>
 </tile>
 <tile id="20">
  <image width="332" height="136" source="shadows/east_gate_pillar0.png"/>
 </tile>
 <tile id="21">
  <image width="292" height="97" source="shadows/sculpture_x.png"/>
 </tile>
 <tile id="22">
  <image width="122" height="40" source="shadows/oak1.png"/>
 </tile>
 <tile id="23">
  <image width="114" height="42" source="shadows/oak0.png"/>
 </tile>
 <tile id="24">
  <image width="136" height="37" source="shadows/pine1.png"/>
 </tile>
 <tile id="25">
  <image width="106" height="36" source="shadows/pine2.png"/>
 </tile>
 <tile id="26">
  <image width="118" height="37" source="shadows/pine0.png"/>
 </tile>
 <tile id="27">
  <image width="104" height="35" source="shadows/maple1.png"/>
 </tile>
 <tile id="28">
  <image width="52" height="33" source="shadows/rock1.png"/>
 </tile>
 <tile id="29">
  <image width="58" height="32" source="shadows/rock2.png"/>
 </tile>
 <tile id="30">
  <image width="54" height="31" source="shadows/bush1.png"/>
 </tile>
 <tile id="31">
  <image width="62" height="34" source="shadows/rock0.png"/>
 </tile>
 <tile id="32">
  <image width="116" height="37" source="shadows/maple0.png"/>
 </tile>
 <tile id="33">
  <image width="114" height="39" source="shadows/oak2.png"/>
 </tile>
 <tile id="34">
  <image width="52" height="31" source="shadows/bush0.png"/>
 </tile>
</tileset>
