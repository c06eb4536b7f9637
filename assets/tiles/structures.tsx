<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="structures" tilewidth="332" tileheight="173" tilecount="52" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <properties>
   <property name="tierline.box" value="-6,0,42,70,256,48"/>
   <property name="tierline.sort_point" value="262,51"/>
  </properties>
  <image width="332" height="172" source="structures/bridge_deck.png"/>
 </tile>
 <tile id="1">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,2,0,64,30,42"/>
   <property name="tierline.sort_point" value="30,41"/>
  </properties>
  <image width="92" height="88" source="structures/bridge_pier0.png"/>
 </tile>
 <tile id="2">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,226,0,64,254,42"/>
   <property name="tierline.sort_point" value="254,-71"/>
  </properties>
  <image width="92" height="88" source="structures/bridge_pier1.png"/>
 </tile>
 <tile id="3">
  <properties>
   <property name="tierline.box" value="-6,0,48,0,256,88"/>
   <property name="tierline.sort_point" value="262,67"/>
  </properties>
  <image width="262" height="147" source="structures/bridge_rail0.png"/>
 </tile>
 <tile id="4">
  <properties>
   <property name="tierline.box" value="64,0,48,70,256,88"/>
   <property name="tierline.sort_point" value="192,32"/>
  </properties>
  <image width="262" height="147" source="structures/bridge_rail1.png"/>
 </tile>
 <tile id="5">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,32,32,21"/>
   <property name="tierline.sort_point" value="26,16"/>
  </properties>
  <image width="48" height="42" source="structures/east_crates.png"/>
 </tile>
 <tile id="6">
  <properties>
   <property name="tierline.box" value="4,7,56,220,25,70"/>
   <property name="tierline.sort_point" value="21,62"/>
  </properties>
  <image width="234" height="127" source="structures/east_gate_lintel.png"/>
 </tile>
 <tile id="7">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="2,2,0,30,30,56"/>
   <property name="tierline.sort_point" value="25,52"/>
  </properties>
  <image width="50" height="81" source="structures/east_gate_pillar0.png"/>
 </tile>
 <tile id="8">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="194,2,0,222,30,56"/>
   <property name="tierline.sort_point" value="-167,-44"/>
  </properties>
  <image width="50" height="81" source="structures/east_gate_pillar1.png"/>
 </tile>
 <tile id="9">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,96,128,56"/>
   <property name="tierline.sort_point" value="122,31"/>
  </properties>
  <image width="212" height="140" source="structures/east_hangar.png"/>
 </tile>
 <tile id="10">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,128,128,114"/>
   <property name="tierline.sort_point" value="116,51"/>
  </properties>
  <image width="232" height="173" source="structures/east_keep.png"/>
 </tile>
 <tile id="11">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,64,64,64"/>
   <property name="tierline.sort_point" value="57,36"/>
  </properties>
  <image width="114" height="97" source="structures/east_radar.png"/>
 </tile>
 <tile id="12">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,64,64,58"/>
   <property name="tierline.sort_point" value="43,28"/>
  </properties>
  <image width="86" height="82" source="structures/east_reactor.png"/>
 </tile>
 <tile id="13">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,64,64,59"/>
   <property name="tierline.sort_point" value="57,43"/>
  </properties>
  <image width="114" height="104" source="structures/east_silos.png"/>
 </tile>
 <tile id="14">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,32,32,78"/>
   <property name="tierline.sort_point" value="29,63"/>
  </properties>
  <image width="58" height="93" source="structures/east_tower.png"/>
 </tile>
 <tile id="15">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,63"/>
   <property name="tierline.sort_point" value="18,66"/>
  </properties>
  <image width="36" height="27" source="structures/high_bush0.png"/>
 </tile>
 <tile id="16">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,63"/>
   <property name="tierline.sort_point" value="19,66"/>
  </properties>
  <image width="38" height="27" source="structures/high_bush1.png"/>
 </tile>
 <tile id="17">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,105"/>
   <property name="tierline.sort_point" value="33,109"/>
  </properties>
  <image width="64" height="64" source="structures/high_maple0.png"/>
 </tile>
 <tile id="18">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,116"/>
   <property name="tierline.sort_point" value="25,116"/>
  </properties>
  <image width="48" height="70" source="structures/high_pine0.png"/>
 </tile>
 <tile id="19">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,128"/>
   <property name="tierline.sort_point" value="27,128"/>
  </properties>
  <image width="50" height="82" source="structures/high_pine1.png"/>
 </tile>
 <tile id="20">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,106"/>
   <property name="tierline.sort_point" value="27,106"/>
  </properties>
  <image width="52" height="60" source="structures/high_pine2.png"/>
 </tile>
 <tile id="21">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,72"/>
   <property name="tierline.sort_point" value="18,76"/>
  </properties>
  <image width="40" height="38" source="structures/high_rock0.png"/>
 </tile>
 <tile id="22">
  <properties>
   <property name="tierline.box" value="-12,-12,48,12,12,62"/>
   <property name="tierline.sort_point" value="18,67"/>
  </properties>
  <image width="40" height="29" source="structures/high_rock1.png"/>
 </tile>
 <tile id="23">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,0,80,16,36"/>
   <property name="tierline.sort_point" value="32,66"/>
  </properties>
  <image width="128" height="114" source="structures/ramp_33_45.png"/>
 </tile>
 <tile id="24">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,0,80,16,24"/>
   <property name="tierline.sort_point" value="32,55"/>
  </properties>
  <image width="130" height="102" source="structures/ramp_33_46.png"/>
 </tile>
 <tile id="25">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,0,80,16,12"/>
   <property name="tierline.sort_point" value="37,46"/>
  </properties>
  <image width="136" height="94" source="structures/ramp_33_47.png"/>
 </tile>
 <tile id="26">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,-1,80,16,0"/>
   <property name="tierline.sort_point" value="26,35"/>
  </properties>
  <image width="122" height="80" source="structures/ramp_33_48.png"/>
 </tile>
 <tile id="27">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,0,16,80,36"/>
   <property name="tierline.sort_point" value="97,65"/>
  </properties>
  <image width="130" height="113" source="structures/ramp_41_27.png"/>
 </tile>
 <tile id="28">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,0,16,80,24"/>
   <property name="tierline.sort_point" value="97,60"/>
  </properties>
  <image width="130" height="109" source="structures/ramp_42_27.png"/>
 </tile>
 <tile id="29">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,0,16,80,12"/>
   <property name="tierline.sort_point" value="100,41"/>
  </properties>
  <image width="134" height="89" source="structures/ramp_43_27.png"/>
 </tile>
 <tile id="30">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-16,-16,-1,16,80,0"/>
   <property name="tierline.sort_point" value="101,31"/>
  </properties>
  <image width="128" height="76" source="structures/ramp_44_27.png"/>
 </tile>
 <tile id="31">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-101,15,0,-87,29,31"/>
   <property name="tierline.sort_point" value="130,74"/>
  </properties>
  <image width="28" height="45" source="structures/sculpture_support0.png"/>
 </tile>
 <tile id="32">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="41,15,0,55,29,31"/>
   <property name="tierline.sort_point" value="-12,3"/>
  </properties>
  <image width="28" height="45" source="structures/sculpture_support1.png"/>
 </tile>
 <tile id="33">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-29,-57,0,-15,-43,47"/>
   <property name="tierline.sort_point" value="-14,90"/>
  </properties>
  <image width="28" height="61" source="structures/sculpture_support2.png"/>
 </tile>
 <tile id="34">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-29,65,0,-15,79,47"/>
   <property name="tierline.sort_point" value="108,29"/>
  </properties>
  <image width="28" height="61" source="structures/sculpture_support3.png"/>
 </tile>
 <tile id="35">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-102,15,31,56,29,45"/>
   <property name="tierline.sort_point" value="131,86"/>
  </properties>
  <image width="172" height="95" source="structures/sculpture_x.png"/>
 </tile>
 <tile id="36">
  <properties>
   <property name="tierline.box" value="-29,-58,47,-15,84,61"/>
   <property name="tierline.sort_point" value="113,102"/>
  </properties>
  <image width="156" height="87" source="structures/sculpture_y.png"/>
 </tile>
 <tile id="37">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="-7,-7,0,7,7,112"/>
   <property name="tierline.sort_point" value="10,117"/>
  </properties>
  <image width="20" height="122" source="structures/sculpture_z.png"/>
 </tile>
 <tile id="38">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,6,0,160,26,32"/>
   <property name="tierline.sort_point" value="26,27"/>
  </properties>
  <image width="180" height="120" source="structures/wall_x5.png"/>
 </tile>
 <tile id="39">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,6,0,192,26,32"/>
   <property name="tierline.sort_point" value="26,27"/>
  </properties>
  <image width="212" height="136" source="structures/wall_x6.png"/>
 </tile>
 <tile id="40">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="6,0,0,26,128,32"/>
   <property name="tierline.sort_point" value="122,27"/>
  </properties>
  <image width="148" height="104" source="structures/wall_y4.png"/>
 </tile>
 <tile id="41">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="6,0,0,26,192,32"/>
   <property name="tierline.sort_point" value="186,27"/>
  </properties>
  <image width="212" height="136" source="structures/wall_y6.png"/>
 </tile>
 <tile id="42">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,32,32,21"/>
   <property name="tierline.sort_point" value="26,16"/>
  </properties>
  <image width="48" height="42" source="structures/west_crates.png"/>
 </tile>
 <tile id="43">
  <properties>
   <property name="tierline.box" value="4,7,56,220,25,70"/>
   <property name="tierline.sort_point" value="21,62"/>
  </properties>
  <image width="234" height="127" source="structures/west_gate_lintel.png"/>
 </tile>
 <tile id="44">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="2,2,0,30,30,56"/>
   <property name="tierline.sort_point" value="25,52"/>
  </properties>
  <image width="50" height="81" source="structures/west_gate_pillar0.png"/>
 </tile>
 <tile id="45">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="194,2,0,222,30,56"/>
   <property name="tierline.sort_point" value="-167,-44"/>
  </properties>
  <image width="50" height="81" source="structures/west_gate_pillar1.png"/>
 </tile>
 <tile id="46">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,128,96,56"/>
   <property name="tierline.sort_point" value="90,31"/>
  </properties>
  <image width="212" height="140" source="structures/west_hangar.png"/>
 </tile>
 <tile id="47">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,128,128,114"/>
   <property name="tierline.sort_point" value="116,51"/>
  </properties>
  <image width="232" height="173" source="structures/west_keep.png"/>
 </tile>
 <tile id="48">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,64,64,64"/>
   <property name="tierline.sort_point" value="57,36"/>
  </properties>
  <image width="114" height="97" source="structures/west_radar.png"/>
 </tile>
 <tile id="49">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,64,64,58"/>
   <property name="tierline.sort_point" value="43,28"/>
  </properties>
  <image width="86" height="82" source="structures/west_reactor.png"/>
 </tile>
 <tile id="50">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,64,64,59"/>
   <property name="tierline.sort_point" value="57,43"/>
  </properties>
  <image width="114" height="104" source="structures/west_silos.png"/>
 </tile>
 <tile id="51">
  <properties>
   <property name="blocked" type="bool" value="true"/>
   <property name="tierline.box" value="0,0,0,32,32,78"/>
   <property name="tierline.sort_point" value="29,63"/>
  </properties>
  <image width="58" height="93" source="structures/west_tower.png"/>
 </tile>
</tileset>
