<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="64" tileheight="32" tilecount="144" columns="9">
 <image source="ground.png" width="576" height="512"/>
</tileset>
