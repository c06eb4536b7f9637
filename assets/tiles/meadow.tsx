<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="meadow" tilewidth="64" tileheight="32" tilecount="91" columns="7">
 <image source="meadow.png" width="448" height="416"/>
</tileset>
