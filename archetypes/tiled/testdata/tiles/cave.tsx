<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" spacing="2" margin="1" tilecount="8" columns="4">
 <image source="cave.png" width="72" height="36"/>
 <tile id="0">
  <objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup>
 </tile>
 <tile id="1">
  <objectgroup><object id="1" x="0.25" y="15.5"><polygon points="0,0 15.5,-15.25 16,0.25"/></object></objectgroup>
 </tile>
 <tile id="2">
  <properties><property name="oneWay" type="bool" value="true"/></properties>
  <objectgroup><object id="1" x="0" y="0" width="16" height="4"/></objectgroup>
 </tile>
 <tile id="3">
  <animation><frame tileid="3" duration="100"/><frame tileid="7" duration="50"/></animation>
 </tile>
 <tile id="4">
  <objectgroup><object id="1" x="0" y="0"><polygon points="0,0 4,0 4,10 12,10 12,16 0,16"/></object></objectgroup>
 </tile>
 <tile id="5" type="spikes">
  <objectgroup>
   <object id="1" x="0" y="8" width="16" height="8"/>
   <object id="2" x="2" y="2" width="12" height="6">
    <properties><property name="sensor" type="bool" value="true"/><property name="tileKind" type="int" value="7"/></properties>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <properties><property name="friction" type="float" value="0.05"/><property name="solid" type="bool" value="true"/></properties>
 </tile>
 <tile id="7">
  <objectgroup><object id="1" x="1" y="1" width="14" height="14"><ellipse/></object></objectgroup>
 </tile>
</tileset>
