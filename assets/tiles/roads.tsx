<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="roads" tilewidth="64" tileheight="32" tilecount="946" columns="22">
 <image source="roads.png" width="1408" height="1376"/>
</tileset>
