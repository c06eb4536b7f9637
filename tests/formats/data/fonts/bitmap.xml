<?xml version="1.0"?>
<font>
  <info face="Tiles" size="2" charset="" unicode="1"/>
  <common lineHeight="3" base="2" scaleW="8" scaleH="2" pages="1" packed="0" alphaChnl="0"/>
  <pages><page id="0" file="..\images\keyed.png"/></pages>
  <chars count="3">
    <char id="65" x="0" y="0" width="2" height="2" xoffset="1" yoffset="-1" xadvance="4" page="0" chnl="15"/>
    <char id="27721" x="2" y="0" width="3" height="1" xoffset="0" yoffset="1" xadvance="3" page="0" chnl="15"/>
    <char id="-1" x="7" y="1" width="1" height="1" xoffset="0" yoffset="0" xadvance="1" page="0" chnl="15"/>
  </chars>
  <kernings count="1"><kerning first="65" second="27721" amount="-2"/></kernings>
</font>
