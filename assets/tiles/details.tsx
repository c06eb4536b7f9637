<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="details" tilewidth="64" tileheight="32" tilecount="32" columns="4">
 <image source="details.png" width="256" height="256"/>
</tileset>
