<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="terrain" tilewidth="16" tileheight="16" tilecount="224" columns="16">
 <image source="terrain.png" width="256" height="224"/>
 <tile id="112">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 6,6 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="112" duration="260"/>
   <frame tileid="113" duration="260"/>
   <frame tileid="114" duration="260"/>
   <frame tileid="115" duration="260"/>
  </animation>
 </tile>
 <tile id="116">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 16,8 10,6 8,0"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="116" duration="260"/>
   <frame tileid="117" duration="260"/>
   <frame tileid="118" duration="260"/>
   <frame tileid="119" duration="260"/>
  </animation>
 </tile>
 <tile id="120">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 0,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="120" duration="260"/>
   <frame tileid="121" duration="260"/>
   <frame tileid="122" duration="260"/>
   <frame tileid="123" duration="260"/>
  </animation>
 </tile>
 <tile id="124">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,8 6,10 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="124" duration="260"/>
   <frame tileid="125" duration="260"/>
   <frame tileid="126" duration="260"/>
   <frame tileid="127" duration="260"/>
  </animation>
 </tile>
 <tile id="128">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 8,0 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="128" duration="260"/>
   <frame tileid="129" duration="260"/>
   <frame tileid="130" duration="260"/>
   <frame tileid="131" duration="260"/>
  </animation>
 </tile>
 <tile id="132">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 16,8 10,6 8,0"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="0,16 0,8 6,10 8,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="132" duration="260"/>
   <frame tileid="133" duration="260"/>
   <frame tileid="134" duration="260"/>
   <frame tileid="135" duration="260"/>
  </animation>
 </tile>
 <tile id="136">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,8 10,10 8,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="136" duration="260"/>
   <frame tileid="137" duration="260"/>
   <frame tileid="138" duration="260"/>
   <frame tileid="139" duration="260"/>
  </animation>
 </tile>
 <tile id="140">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 8,16 10,10 16,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="140" duration="260"/>
   <frame tileid="141" duration="260"/>
   <frame tileid="142" duration="260"/>
   <frame tileid="143" duration="260"/>
  </animation>
 </tile>
 <tile id="144">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 8,0 6,6 0,8"/>
   </object>
   <object id="2" x="0" y="0">
    <polygon points="16,16 8,16 10,10 16,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="144" duration="260"/>
   <frame tileid="145" duration="260"/>
   <frame tileid="146" duration="260"/>
   <frame tileid="147" duration="260"/>
  </animation>
 </tile>
 <tile id="148">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 16,16 8,16 8,0"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="148" duration="260"/>
   <frame tileid="149" duration="260"/>
   <frame tileid="150" duration="260"/>
   <frame tileid="151" duration="260"/>
  </animation>
 </tile>
 <tile id="152">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,0 16,16 8,16 6,10 0,8 0,0"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="152" duration="260"/>
   <frame tileid="153" duration="260"/>
   <frame tileid="154" duration="260"/>
   <frame tileid="155" duration="260"/>
  </animation>
 </tile>
 <tile id="156">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,16 0,8 16,8"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="156" duration="260"/>
   <frame tileid="157" duration="260"/>
   <frame tileid="158" duration="260"/>
   <frame tileid="159" duration="260"/>
  </animation>
 </tile>
 <tile id="160">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,16 0,0 8,0 10,6 16,8 16,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="160" duration="260"/>
   <frame tileid="161" duration="260"/>
   <frame tileid="162" duration="260"/>
   <frame tileid="163" duration="260"/>
  </animation>
 </tile>
 <tile id="164">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="16,16 0,16 0,8 6,6 8,0 16,0"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="164" duration="260"/>
   <frame tileid="165" duration="260"/>
   <frame tileid="166" duration="260"/>
   <frame tileid="167" duration="260"/>
  </animation>
 </tile>
 <tile id="168">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="168" duration="260"/>
   <frame tileid="169" duration="260"/>
   <frame tileid="170" duration="260"/>
   <frame tileid="171" duration="260"/>
  </animation>
 </tile>
 <tile id="172">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="172" duration="260"/>
   <frame tileid="173" duration="260"/>
   <frame tileid="174" duration="260"/>
   <frame tileid="175" duration="260"/>
  </animation>
 </tile>
 <tile id="176">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="176" duration="260"/>
   <frame tileid="177" duration="260"/>
   <frame tileid="178" duration="260"/>
   <frame tileid="179" duration="260"/>
  </animation>
 </tile>
 <tile id="180">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="180" duration="260"/>
   <frame tileid="181" duration="260"/>
   <frame tileid="182" duration="260"/>
   <frame tileid="183" duration="260"/>
  </animation>
 </tile>
 <tile id="184">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="184" duration="260"/>
   <frame tileid="185" duration="260"/>
   <frame tileid="186" duration="260"/>
   <frame tileid="187" duration="260"/>
  </animation>
 </tile>
 <tile id="188">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16"/>
   </object>
  </objectgroup>
  <animation>
   <frame tileid="188" duration="260"/>
   <frame tileid="189" duration="260"/>
   <frame tileid="190" duration="260"/>
   <frame tileid="191" duration="260"/>
  </animation>
 </tile>
 <wangsets>
  <wangset name="Dark grass" type="corner" tile="8">
   <wangcolor name="Dark grass" color="#458543" tile="-1" probability="1"/>
   <wangtile tileid="8" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="9" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="10" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="11" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="16" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="17" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="18" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="19" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="20" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="21" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="22" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="23" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="24" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="25" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="26" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="27" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="28" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="29" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="30" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Light grass" type="corner" tile="12">
   <wangcolor name="Light grass" color="#66a64d" tile="-1" probability="1"/>
   <wangtile tileid="12" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="13" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="14" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="15" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="32" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="33" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="34" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="35" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="36" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="37" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="38" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="39" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="40" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="41" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="42" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="43" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="44" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="45" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="46" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Path" type="corner" tile="62">
   <wangcolor name="Path" color="#c39b66" tile="-1" probability="1"/>
   <wangtile tileid="48" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="49" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="50" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="51" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="52" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="53" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="54" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="55" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="56" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="57" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="58" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="59" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="60" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="61" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="62" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="63" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="86" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="87" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Field" type="corner" tile="222">
   <wangcolor name="Field" color="#6f4a38" tile="-1" probability="1"/>
   <wangtile tileid="208" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="209" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="210" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="211" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="212" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="213" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="214" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="215" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="216" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="217" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="218" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="219" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="220" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="221" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="222" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Cobbles" type="corner" tile="78">
   <wangcolor name="Cobbles" color="#a69b90" tile="-1" probability="1"/>
   <wangtile tileid="64" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="65" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="66" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="67" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="68" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="69" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="70" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="71" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="72" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="73" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="74" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="75" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="76" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="77" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="78" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="80" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="81" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="82" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="83" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="84" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="85" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Water" type="corner" tile="168">
   <wangcolor name="Water" color="#368bbb" tile="-1" probability="1"/>
   <wangtile tileid="112" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="116" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="120" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="124" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="128" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="132" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="136" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="140" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="144" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="148" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="152" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="156" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="160" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="164" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="168" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="172" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="176" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="180" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="184" wangid="0,1,0,1,0,1,0,1"/>
   <wangtile tileid="188" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
  <wangset name="Deep water" type="corner" tile="110">
   <wangcolor name="Deep water" color="#1b3566" tile="-1" probability="1"/>
   <wangtile tileid="96" wangid="0,0,0,0,0,0,0,1"/>
   <wangtile tileid="97" wangid="0,1,0,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="0,1,0,0,0,0,0,1"/>
   <wangtile tileid="99" wangid="0,0,0,0,0,1,0,0"/>
   <wangtile tileid="100" wangid="0,0,0,0,0,1,0,1"/>
   <wangtile tileid="101" wangid="0,1,0,0,0,1,0,0"/>
   <wangtile tileid="102" wangid="0,1,0,0,0,1,0,1"/>
   <wangtile tileid="103" wangid="0,0,0,1,0,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,0,1,0,0,0,1"/>
   <wangtile tileid="105" wangid="0,1,0,1,0,0,0,0"/>
   <wangtile tileid="106" wangid="0,1,0,1,0,0,0,1"/>
   <wangtile tileid="107" wangid="0,0,0,1,0,1,0,0"/>
   <wangtile tileid="108" wangid="0,0,0,1,0,1,0,1"/>
   <wangtile tileid="109" wangid="0,1,0,1,0,1,0,0"/>
   <wangtile tileid="110" wangid="0,1,0,1,0,1,0,1"/>
  </wangset>
 </wangsets>
</tileset>
