<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="houses" tilewidth="112" tileheight="128" tilecount="4" columns="4">
 <tileoffset x="-48" y="0"/>
 <image source="houses.png" width="448" height="128"/>
 <tile id="0">
  <properties>
   <property name="occluderHeight" type="float" value="1"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="22" y="82" width="68" height="42"/>
  </objectgroup>
 </tile>
 <tile id="1">
  <properties>
   <property name="occluderHeight" type="float" value="1"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="14" y="80" width="84" height="44"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="occluderHeight" type="float" value="1"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="72" width="96" height="52"/>
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="occluderHeight" type="float" value="1"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="30" y="76" width="52" height="48"/>
  </objectgroup>
 </tile>
</tileset>
