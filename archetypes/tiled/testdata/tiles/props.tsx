<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="28" tilecount="2" columns="0" objectalignment="bottom">
 <tileoffset x="2" y="-3"/>
 <tile id="0" type="crate">
  <properties><property name="density" type="float" value="2"/></properties>
  <image source="crate.png" width="16" height="16"/>
 </tile>
 <tile id="3">
  <image source="hook.png" width="12" height="28"/>
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 12,0 12,6 5,6 5,28 0,28"/></object></objectgroup>
 </tile>
</tileset>
