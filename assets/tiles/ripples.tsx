<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ripples" tilewidth="64" tileheight="32" tilecount="180" columns="10">
 <image source="ripples.png" width="640" height="576"/>
</tileset>
