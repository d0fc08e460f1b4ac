<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" tilecount="176" columns="16">
 <image source="cave.png" width="256" height="176"/>
 <tile id="80" type="Water"/>
 <tile id="81" type="Water"/>
 <tile id="82" type="Water"/>
 <tile id="83" type="Water"/>
 <tile id="84" type="Water"/>
 <tile id="85" type="Water"/>
 <tile id="86" type="Water"/>
 <tile id="87" type="Water"/>
 <tile id="88" type="Water"/>
 <tile id="89" type="Water"/>
 <tile id="90" type="Water"/>
 <tile id="91" type="Water"/>
 <tile id="92" type="Water"/>
 <tile id="93" type="Water"/>
 <tile id="94" type="Water"/>
 <tile id="95" type="Water"/>
 <tile id="96" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="96" duration="260"/>
   <frame tileid="128" duration="260"/>
   <frame tileid="144" duration="260"/>
   <frame tileid="160" duration="260"/>
  </animation>
 </tile>
 <tile id="97" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="97" duration="260"/>
   <frame tileid="129" duration="260"/>
   <frame tileid="145" duration="260"/>
   <frame tileid="161" duration="260"/>
  </animation>
 </tile>
 <tile id="98" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="98" duration="260"/>
   <frame tileid="130" duration="260"/>
   <frame tileid="146" duration="260"/>
   <frame tileid="162" duration="260"/>
  </animation>
 </tile>
 <tile id="99" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="99" duration="260"/>
   <frame tileid="131" duration="260"/>
   <frame tileid="147" duration="260"/>
   <frame tileid="163" duration="260"/>
  </animation>
 </tile>
 <tile id="100" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="100" duration="260"/>
   <frame tileid="132" duration="260"/>
   <frame tileid="148" duration="260"/>
   <frame tileid="164" duration="260"/>
  </animation>
 </tile>
 <tile id="101" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="101" duration="260"/>
   <frame tileid="133" duration="260"/>
   <frame tileid="149" duration="260"/>
   <frame tileid="165" duration="260"/>
  </animation>
 </tile>
 <tile id="102" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="102" duration="260"/>
   <frame tileid="134" duration="260"/>
   <frame tileid="150" duration="260"/>
   <frame tileid="166" duration="260"/>
  </animation>
 </tile>
 <tile id="103" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="103" duration="260"/>
   <frame tileid="135" duration="260"/>
   <frame tileid="151" duration="260"/>
   <frame tileid="167" duration="260"/>
  </animation>
 </tile>
 <tile id="104" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="104" duration="260"/>
   <frame tileid="136" duration="260"/>
   <frame tileid="152" duration="260"/>
   <frame tileid="168" duration="260"/>
  </animation>
 </tile>
 <tile id="105" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="105" duration="260"/>
   <frame tileid="137" duration="260"/>
   <frame tileid="153" duration="260"/>
   <frame tileid="169" duration="260"/>
  </animation>
 </tile>
 <tile id="106" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="106" duration="260"/>
   <frame tileid="138" duration="260"/>
   <frame tileid="154" duration="260"/>
   <frame tileid="170" duration="260"/>
  </animation>
 </tile>
 <tile id="107" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="107" duration="260"/>
   <frame tileid="139" duration="260"/>
   <frame tileid="155" duration="260"/>
   <frame tileid="171" duration="260"/>
  </animation>
 </tile>
 <tile id="108" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="108" duration="260"/>
   <frame tileid="140" duration="260"/>
   <frame tileid="156" duration="260"/>
   <frame tileid="172" duration="260"/>
  </animation>
 </tile>
 <tile id="109" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="109" duration="260"/>
   <frame tileid="141" duration="260"/>
   <frame tileid="157" duration="260"/>
   <frame tileid="173" duration="260"/>
  </animation>
 </tile>
 <tile id="110" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="110" duration="260"/>
   <frame tileid="142" duration="260"/>
   <frame tileid="158" duration="260"/>
   <frame tileid="174" duration="260"/>
  </animation>
 </tile>
 <tile id="111" type="Lava">
  <properties>
   <property name="cost" type="int" value="0"/>
  </properties>
  <animation>
   <frame tileid="111" duration="260"/>
   <frame tileid="143" duration="260"/>
   <frame tileid="159" duration="260"/>
   <frame tileid="175" duration="260"/>
  </animation>
 </tile>
 <tile id="112" type="Earth">
  <properties>
   <property name="becomes" type="int" value="115"/>
  </properties>
 </tile>
 <tile id="113" type="Earth">
  <properties>
   <property name="becomes" type="int" value="115"/>
  </properties>
 </tile>
 <tile id="114" type="Earth">
  <properties>
   <property name="becomes" type="int" value="115"/>
  </properties>
 </tile>
 <tile id="115" type="Earth"/>
 <tile id="116" type="Earth">
  <properties>
   <property name="becomes" type="int" value="117"/>
  </properties>
 </tile>
 <tile id="117" type="Earth">
  <properties>
   <property name="gold" type="int" value="3"/>
  </properties>
 </tile>
</tileset>
