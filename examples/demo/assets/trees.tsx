<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="trees" tilewidth="48" tileheight="64" tilecount="24" columns="8">
 <tileoffset x="-16" y="0"/>
 <image source="trees.png" width="384" height="192"/>
 <tile id="0">
  <properties>
   <property name="occluderHeight" type="float" value="0.8"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="21,53 27,53 29,55 29,59 27,61 21,61 19,59 19,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <properties>
   <property name="occluderHeight" type="float" value="0.8"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="21,53 27,53 29,55 29,59 27,61 21,61 19,59 19,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <properties>
   <property name="occluderHeight" type="float" value="0.8"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="21,53 27,53 29,55 29,59 27,61 21,61 19,59 19,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="occluderHeight" type="float" value="0.8"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="21,53 27,53 29,55 29,59 27,61 21,61 19,59 19,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <properties>
   <property name="occluderHeight" type="float" value="0.8"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="21,53 27,53 29,55 29,59 27,61 21,61 19,59 19,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <properties>
   <property name="occluderHeight" type="float" value="0.8"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="21,53 27,53 29,55 29,59 27,61 21,61 19,59 19,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <properties>
   <property name="occluderHeight" type="float" value="0.8"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="21,53 27,53 29,55 29,59 27,61 21,61 19,59 19,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,53 32,53 35,56 35,59 32,62 16,62 13,59 13,56"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <properties>
   <property name="occluderHeight" type="float" value="0.2"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="11,37 37,37 46,46 46,53 37,62 11,62 2,53 2,46"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="8" duration="130"/>
   <frame tileid="9" duration="130"/>
   <frame tileid="10" duration="130"/>
   <frame tileid="11" duration="130"/>
  </animation>
 </tile>
 <tile id="12">
  <properties>
   <property name="occluderHeight" type="float" value="0.4"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="4" y="48" width="40" height="13"/>
  </objectgroup>
 </tile>
 <tile id="13">
  <properties>
   <property name="occluderHeight" type="float" value="0.4"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="4" y="48" width="40" height="13"/>
  </objectgroup>
 </tile>
 <tile id="14">
  <properties>
   <property name="occluderHeight" type="float" value="0.2"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="15,53 33,53 35,55 35,59 33,61 15,61 13,59 13,55"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="16">
  <properties>
   <property name="occluderHeight" type="float" value="0.25"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="14,53 34,53 37,56 37,58 34,61 14,61 11,58 11,56"/>
   </object>
  </objectgroup>
 </tile>
</tileset>
