<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="32" tilecount="32" columns="8">
 <image source="props.png" width="128" height="128"/>
 <tile id="0">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="6,25 10,25 11,26 11,29 10,30 6,30 5,29 5,26"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="0" duration="110"/>
   <frame tileid="1" duration="110"/>
   <frame tileid="2" duration="110"/>
   <frame tileid="3" duration="110"/>
  </animation>
 </tile>
 <tile id="4">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="3,23 13,23 15,25 15,29 13,31 3,31 1,29 1,25"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="4" duration="110"/>
   <frame tileid="5" duration="110"/>
   <frame tileid="6" duration="110"/>
   <frame tileid="7" duration="110"/>
  </animation>
 </tile>
 <tile id="8">
  <properties>
   <property name="occluderHeight" type="float" value="0.18"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="23" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="9">
  <properties>
   <property name="occluderHeight" type="float" value="0.18"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="23" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="10">
  <properties>
   <property name="occluderHeight" type="float" value="0.18"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="5" y="25" width="6" height="5"/>
  </objectgroup>
 </tile>
 <tile id="11">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="12">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="26" width="8" height="4"/>
   <object id="2" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="8" y="26" width="8" height="4"/>
   <object id="2" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="14">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="26" width="8" height="4"/>
   <object id="2" x="8" y="26" width="8" height="4"/>
   <object id="3" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="15">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="6" y="10" width="4" height="16"/>
   <object id="2" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="16">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="6" y="10" width="4" height="16"/>
   <object id="2" x="0" y="26" width="8" height="4"/>
   <object id="3" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="17">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="6" y="10" width="4" height="16"/>
   <object id="2" x="8" y="26" width="8" height="4"/>
   <object id="3" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="18">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="6" y="10" width="4" height="16"/>
   <object id="2" x="0" y="26" width="8" height="4"/>
   <object id="3" x="8" y="26" width="8" height="4"/>
   <object id="4" x="6" y="26" width="4" height="4"/>
  </objectgroup>
 </tile>
 <tile id="19">
  <properties>
   <property name="occluderHeight" type="float" value="0.2"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="4,23 12,23 14,25 14,28 12,30 4,30 2,28 2,25"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="20">
  <properties>
   <property name="occluderHeight" type="float" value="0.2"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="4,23 12,23 14,25 14,28 12,30 4,30 2,28 2,25"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="21">
  <properties>
   <property name="occluderHeight" type="float" value="0.2"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="5,21 11,21 13,23 13,27 11,29 5,29 3,27 3,23"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="22">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
 </tile>
 <tile id="26">
  <properties>
   <property name="occluderHeight" type="float" value="0.12"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="2" y="23" width="12" height="7"/>
  </objectgroup>
 </tile>
 <tile id="27">
  <properties>
   <property name="occluderHeight" type="float" value="0.18"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="1" y="23" width="14" height="6"/>
  </objectgroup>
 </tile>
</tileset>
