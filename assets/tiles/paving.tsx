<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="paving" tilewidth="64" tileheight="32" tilecount="45" columns="5">
 <image source="paving.png" width="320" height="288"/>
</tileset>
