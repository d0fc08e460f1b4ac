<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="16" tileheight="16" tilecount="48" columns="4">
 <image source="things.png" width="64" height="192"/>
 <tile id="0" type="Slime">
  <animation>
   <frame tileid="0" duration="150"/>
   <frame tileid="1" duration="150"/>
   <frame tileid="2" duration="150"/>
   <frame tileid="3" duration="150"/>
  </animation>
 </tile>
 <tile id="4" type="Bat">
  <animation>
   <frame tileid="4" duration="80"/>
   <frame tileid="5" duration="80"/>
   <frame tileid="6" duration="80"/>
   <frame tileid="7" duration="80"/>
  </animation>
 </tile>
 <tile id="8" type="Imp">
  <animation>
   <frame tileid="8" duration="140"/>
   <frame tileid="9" duration="140"/>
   <frame tileid="10" duration="140"/>
   <frame tileid="11" duration="140"/>
  </animation>
 </tile>
 <tile id="12" type="Gem">
  <animation>
   <frame tileid="12" duration="170"/>
   <frame tileid="13" duration="170"/>
   <frame tileid="14" duration="170"/>
   <frame tileid="15" duration="170"/>
  </animation>
 </tile>
 <tile id="16" type="Heart">
  <animation>
   <frame tileid="16" duration="170"/>
   <frame tileid="17" duration="170"/>
   <frame tileid="18" duration="170"/>
   <frame tileid="19" duration="170"/>
  </animation>
 </tile>
 <tile id="28" type="Lamp">
  <properties>
   <property name="color" type="color" value="#ffff8c38"/>
   <property name="flicker" type="float" value="0.15"/>
   <property name="intensity" type="float" value="3.2"/>
   <property name="radius" type="int" value="104"/>
  </properties>
  <animation>
   <frame tileid="28" duration="110"/>
   <frame tileid="29" duration="110"/>
   <frame tileid="30" duration="110"/>
   <frame tileid="31" duration="110"/>
  </animation>
 </tile>
 <tile id="32" type="Keg"/>
 <tile id="33" type="Sign"/>
 <tile id="35" type="Hatch"/>
 <tile id="37" type="Lamp">
  <properties>
   <property name="color" type="color" value="#ff28e8c0"/>
   <property name="intensity" type="float" value="1.8"/>
   <property name="radius" type="int" value="64"/>
  </properties>
 </tile>
 <tile id="38" type="Lamp">
  <properties>
   <property name="color" type="color" value="#ff3878ff"/>
   <property name="intensity" type="float" value="3.2"/>
   <property name="radius" type="int" value="88"/>
  </properties>
 </tile>
 <tile id="39" type="Lamp">
  <properties>
   <property name="color" type="color" value="#ffff7020"/>
   <property name="intensity" type="float" value="2.4"/>
   <property name="radius" type="int" value="80"/>
  </properties>
 </tile>
 <tile id="44" type="Crate"/>
 <tile id="45" type="Mole">
  <animation>
   <frame tileid="45" duration="600"/>
   <frame tileid="46" duration="600"/>
  </animation>
 </tile>
</tileset>
