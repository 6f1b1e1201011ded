<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- The units that reach memory: textures, depth and colour. -->
<hardware>

<enum name="clamp" values="repeat mirror edge mirror_edge half_border mirror_half_border
      border mirror_border"/>
<enum name="filter" values="none point linear anisotropic"/>
<enum name="tx_format" values="8 16 4_4 8_8 16_16 3_3_2 5_6_5 6_5_5 11_11_10 10_11_11 4_4_4_4
      1_5_5_5 8_8_8_8 2_10_10_10 16_16_16_16 dxt1 dxt3 dxt5 24=16f 16f_16f 16f_16f_16f_16f
      32f 32f_32f 32f_32f_32f_32f w24_fp ati2n 37=ati1n 24_8"
      doc="Bit 5 is format_msb of TX_FORMAT2."/>
<enum name="tx_type" values="2d 3d cube"/>
<enum name="micro_tile" values="linear tiled square"/>

<reg name="TX_INVALTAGS" at="4100"/>
<reg name="TX_ENABLE" at="4104"/>
<reg name="TX_FILTER0" at="4400" count="16">
  <field name="clamp" bits="2:0" count="3" type="clamp"/>
  <field name="mag_filter" bits="10:9" type="filter"/>
  <field name="min_filter" bits="12:11" type="filter"/>
  <field name="mip_filter" bits="14:13" type="filter"/>
  <field name="vol_filter" bits="16:15" type="filter"/>
  <field name="max_mip_level" bits="20:17" doc="The finest level allowed."/>
  <field name="max_aniso" bits="23:21"/>
  <field name="id" bits="31:28"/>
</reg>
<reg name="TX_FILTER1" at="4440" count="16">
  <field name="chroma_key" bits="1:0"/>
  <field name="lod_bias" bits="12:3" type="int" doc="In 1/32 of a level."/>
  <field name="macro_switch" bits="22"/>
  <field name="border_fix" bits="31"/>
</reg>
<reg name="TX_FORMAT0" at="4480" count="16">
  <field name="width" bits="10:0" doc="Minus 1, as is height."/>
  <field name="height" bits="21:11"/>
  <field name="depth_log2" bits="25:22"/>
  <field name="last_level" bits="29:26"/>
  <field name="projected" bits="30"/>
  <field name="pitch_en" bits="31"/>
</reg>
<reg name="TX_FORMAT1" at="44C0" count="16">
  <field name="format" bits="4:0" type="tx_format"/>
  <field name="signed_comps" bits="8:5"/>
  <field name="sel_alpha" bits="11:9" type="select"/>
  <field name="sel_rgb" bits="14:12" count="3" type="select"/>
  <field name="gamma" bits="21"/>
  <field name="yuv" bits="24:22"/>
  <field name="type" bits="26:25" type="tx_type"/>
  <field name="cache" bits="31:27"/>
</reg>
<reg name="TX_FORMAT2" at="4500" count="16">
  <field name="pitch" bits="13:0" doc="Texels minus 1."/>
  <field name="format_msb" bits="14"/>
  <field name="width_11" bits="15"/>
  <field name="height_11" bits="16"/>
</reg>
<reg name="TX_OFFSET" at="4540" count="16" reloc="address">
  <field name="endian_swap" bits="1:0"/>
  <field name="macro_tile" bits="2"/>
  <field name="micro_tile" bits="4:3" type="micro_tile"/>
  <field name="offset" bits="31:5" doc="In units of 32 bytes."/>
</reg>
<reg name="TX_CHROMA_KEY" at="4580" count="16"/>
<reg name="TX_BORDER_COLOR" at="45C0" count="16"/>

<enum name="alpha_func" values="never less equal lequal greater notequal gequal always"/>
<enum name="zs_func" values="never less lequal equal gequal greater notequal always"/>
<enum name="stencil_op" prefix="stencil" values="keep zero replace incr decr invert incr_wrap decr_wrap"/>
<enum name="depth_format" prefix="depth" values="16 16f 24_8"/>

<reg name="FG_FOG_BLEND" at="4BC0"/>
<reg name="FG_ALPHA_FUNC" at="4BD4">
  <field name="ref" bits="7:0"/>
  <field name="func" bits="10:8" type="alpha_func"/>
  <field name="enable" bits="11"/>
  <field name="compare_8bit" bits="12"/>
  <field name="alpha_to_coverage" bits="16"/>
  <field name="fp16" bits="28"/>
</reg>
<reg name="FG_ALPHA_VALUE" at="4BE0" chips="r500"/>
<reg name="FG_ZBREG_DEST" at="4BE8" chips="RV530"/>

<reg name="ZB_CNTL" at="4F00">
  <field name="stencil_enable" bits="0"/>
  <field name="z_enable" bits="1"/>
  <field name="z_write" bits="2"/>
  <field name="stencil_front_back" bits="4"/>
  <field name="refmask_front_back" bits="6"/>
</reg>
<reg name="ZB_ZSTENCILCNTL" at="4F04" doc="Front faces, then back faces.">
  <field name="z_func" bits="2:0" type="zs_func"/>
  <field name="stencil_func" bits="5:3" count="2" stride="12" type="zs_func"/>
  <field name="fail" bits="8:6" count="2" stride="12" type="stencil_op"/>
  <field name="zpass" bits="11:9" count="2" stride="12" type="stencil_op"/>
  <field name="zfail" bits="14:12" count="2" stride="12" type="stencil_op"/>
</reg>
<reg name="ZB_STENCILREFMASK" at="4F08">
  <field name="ref" bits="7:0"/>
  <field name="mask" bits="15:8"/>
  <field name="writemask" bits="23:16"/>
</reg>
<reg name="ZB_FORMAT" at="4F10">
  <field name="format" bits="3:0" type="depth_format"/>
</reg>
<reg name="ZB_ZTOP" at="4F14">
  <field name="enable" bits="0"/>
</reg>
<reg name="ZB_ZCACHE_CTLSTAT" at="4F18">
  <field name="flush" bits="0"/>
  <field name="free" bits="1"/>
</reg>
<reg name="ZB_BW_CNTL" at="4F1C">
  <field name="hiz_enable" bits="0"/>
  <field name="hiz_min" bits="1"/>
  <field name="fast_fill" bits="2"/>
  <field name="read_compression" bits="3"/>
  <field name="write_compression" bits="4"/>
  <field name="cb_clear" bits="5"/>
</reg>
<reg name="ZB_DEPTHOFFSET" at="4F20" reloc="address"/>
<reg name="ZB_DEPTHPITCH" at="4F24" reloc="pitch">
  <field name="pitch" bits="13:0" doc="In pixels; the low two bits are ignored."/>
  <field name="macro_tile" bits="16"/>
  <field name="micro_tile" bits="18:17" type="micro_tile"/>
  <field name="endian_swap" bits="20:19"/>
</reg>
<reg name="ZB_DEPTHCLEARVALUE" at="4F28"/>
<reg name="ZB_ZMASK_OFFSET" at="4F30"/>
<reg name="ZB_ZMASK_PITCH" at="4F34"/>
<reg name="ZB_HIZ_OFFSET" at="4F44"/>
<reg name="ZB_HIZ_PITCH" at="4F54"/>
<reg name="ZB_ZPASS_DATA" at="4F58"/>
<reg name="ZB_ZPASS_ADDR" at="4F5C" reloc="address"/>
<reg name="ZB_STENCILREFMASK_BF" at="4FD4" chips="r500" type="ZB_STENCILREFMASK"/>

<enum name="color_format" values="3=argb1555 rgb565 argb2101010 argb8888 argb32323232 9=i8
      argb16161616 vyuy yvyu uv88 15=argb4444"/>
<enum name="comb_fcn" prefix="comb" values="add_clamp add sub_clamp sub min max rsub_clamp rsub"/>
<enum name="blend" values="32=zero one src_color inv_src_color dst_color inv_dst_color src_alpha
      inv_src_alpha dst_alpha inv_dst_alpha src_alpha_saturate const_color inv_const_color
      const_alpha inv_const_alpha"/>

<reg name="RB3D_CCTL" at="4E00">
  <field name="num_multiwrites" bits="6:5"/>
  <field name="aa_compression" bits="9"/>
  <field name="cmask_enable" bits="10"/>
  <field name="independent_channel_mask" bits="12"/>
  <field name="independent_format" bits="14"/>
</reg>
<reg name="RB3D_BLENDCNTL" at="4E04">
  <field name="enable" bits="0"/>
  <field name="separate_alpha" bits="1"/>
  <field name="read_enable" bits="2"/>
  <field name="discard_src_pixels" bits="5:3"/>
  <field name="comb_fcn" bits="14:12" type="comb_fcn"/>
  <field name="src" bits="21:16" type="blend"/>
  <field name="dst" bits="29:24" type="blend"/>
  <field name="src_alpha_0_no_read" bits="30"/>
  <field name="src_alpha_1_no_read" bits="31"/>
</reg>
<reg name="RB3D_ABLENDCNTL" at="4E08" type="RB3D_BLENDCNTL"/>
<reg name="RB3D_COLOR_CHANNEL_MASK" at="4E0C">
  <field name="lanes" bits="3:0" count="4"/>
</reg>
<reg name="RB3D_CONSTANT_COLOR" at="4E10">
  <field name="lane" bits="7:0" count="4"/>
</reg>
<reg name="RB3D_COLOR_CLEAR_VALUE" at="4E14"/>
<reg name="RB3D_ROPCNTL" at="4E18">
  <field name="enable" bits="2"/>
  <field name="rop" bits="11:8"/>
</reg>
<reg name="RB3D_COLOROFFSET" at="4E28" count="4" reloc="address"/>
<reg name="RB3D_COLORPITCH" at="4E38" count="4" reloc="pitch">
  <field name="pitch" bits="13:0" doc="In pixels; the low bit is ignored."/>
  <field name="macro_tile" bits="16"/>
  <field name="micro_tile" bits="18:17" type="micro_tile"/>
  <field name="endian_swap" bits="20:19"/>
  <field name="format" bits="24:21" type="color_format"/>
</reg>
<reg name="RB3D_DSTCACHE_CTLSTAT" at="4E4C">
  <field name="flush" bits="1:0" doc="2 flushes the 3D engine's data."/>
  <field name="free" bits="3:2"/>
</reg>
<reg name="RB3D_DITHER_CTL" at="4E50">
  <field name="color" bits="1:0"/>
  <field name="alpha" bits="3:2"/>
</reg>
<reg name="RB3D_AARESOLVE_OFFSET" at="4E80" reloc="address"/>
<reg name="RB3D_AARESOLVE_CTL" at="4E88"/>
<reg name="RB3D_DISCARD_SRC_PIXEL_LTE_THRESHOLD" at="4EA0"/>
<reg name="RB3D_DISCARD_SRC_PIXEL_GTE_THRESHOLD" at="4EA4"/>
<reg name="RB3D_CONSTANT_COLOR_AR" at="4EF8" chips="r500">
  <field name="lane2" bits="15:0"/>
  <field name="lane3" bits="31:16"/>
</reg>
<reg name="RB3D_CONSTANT_COLOR_GB" at="4EFC" chips="r500">
  <field name="lane0" bits="15:0"/>
  <field name="lane1" bits="31:16"/>
</reg>

</hardware>
