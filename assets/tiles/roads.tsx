<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="roads" tilewidth="64" tileheight="32" tilecount="1404" columns="27">
 <image source="roads.png" width="1728" height="1664"/>
</tileset>
