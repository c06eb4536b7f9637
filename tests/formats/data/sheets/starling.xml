<?xml version="1.0" encoding="UTF-8"?>
<TextureAtlas imagePath="../images/tiles.png">
  <SubTexture name="walk0009" x="2" y="0" width="2" height="2" pivotX="3" pivotY="5.5"
              frameX="-1" frameY="-2" frameWidth="6" frameHeight="6"/>
  <SubTexture name="walk0010" x="4" y="0" width="3" height="2" rotated="true"/>
  <SubTexture name="fly_2.png" x="1" y="0" width="1" height="1"/>
  <SubTexture name="fly_1.png" x="0" y="0" width="1" height="1"/>
  <SubTexture name="旗" x="7" y="1" width="1" height="1"/>
</TextureAtlas>
