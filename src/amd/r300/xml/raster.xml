<?xml version="1.0" encoding="UTF-8"?>
<!-- SPDX-License-Identifier: MIT -->
<!-- From vertex fetch to the inputs of the fragment unit. -->
<hardware>

<enum name="data_type" values="float_1 float_2 float_3 float_4 byte d3dcolor short_2 short_4
      vector_3_ttt vector_3_eet float_8 flt16_2 flt16_4"/>
<enum name="tex_source" values="vertex st str"/>
<enum name="shading" values="solid flat smooth"/>
<enum name="provoking" values="first second third last"/>
<enum name="poly_mode" values="points lines filled"/>
<enum name="line_end" values="horizontal vertical square perpendicular"/>
<enum name="col_fmt" values="rgba rgb0 rgb1 4=000a 0000 0001 8=111a 1110 1111"/>
<enum name="col_write" values="none color position face"/>

<reg name="VAP_VPORT" at="1D98" count="6" type="float" doc="Scale and offset of x, y and z."/>
<reg name="VAP_ALT_NUM_VERTICES" at="2088" chips="r500"/>
<reg name="VAP_INDEX_OFFSET" at="208C" chips="r500">
  <field name="offset" bits="24:0" type="int"/>
</reg>
<reg name="VAP_OUT_VTX_FMT_0" at="2090">
  <field name="position" bits="0"/>
  <field name="colors" bits="4:1"/>
  <field name="point_size" bits="16"/>
</reg>
<reg name="VAP_OUT_VTX_FMT_1" at="2094">
  <field name="comp_cnt" bits="2:0" count="8"/>
</reg>
<reg name="VAP_VTE_CNTL" at="20B0">
  <field name="scale_ena" bits="0" count="3" stride="2"/>
  <field name="offset_ena" bits="1" count="3" stride="2"/>
  <field name="xy_fmt" bits="8" doc="x and y are already divided."/>
  <field name="z_fmt" bits="9"/>
  <field name="w0_fmt" bits="10" doc="The fourth component is w, not 1/w."/>
</reg>
<reg name="VAP_VTX_SIZE" at="20B4">
  <field name="dwords" bits="6:0"/>
</reg>
<reg name="VAP_VF_MAX_VTX_INDX" at="2134">
  <field name="index" bits="23:0"/>
</reg>
<reg name="VAP_VF_MIN_VTX_INDX" at="2138">
  <field name="index" bits="23:0"/>
</reg>
<word name="STREAM_ELEMENT" doc="Half of a VAP_PROG_STREAM_CNTL.">
  <field name="data_type" bits="3:0" type="data_type"/>
  <field name="skip_dwords" bits="7:4"/>
  <field name="dst_vec_loc" bits="12:8"/>
  <field name="last_vec" bits="13"/>
  <field name="is_signed" bits="14"/>
  <field name="normalize" bits="15"/>
</word>
<word name="STREAM_SWIZZLE" doc="Half of a VAP_PROG_STREAM_CNTL_EXT.">
  <field name="swizzle" bits="2:0" count="4" type="select"/>
  <field name="write_ena" bits="15:12"/>
</word>
<reg name="VAP_PROG_STREAM_CNTL" at="2150" count="8">
  <field name="element" bits="15:0" count="2"/>
</reg>
<reg name="VAP_PROG_STREAM_CNTL_EXT" at="21E0" count="8">
  <field name="element" bits="15:0" count="2"/>
</reg>
<reg name="VAP_VTX_STATE_CNTL" at="2180">
  <field name="color_assembly" bits="15:0"/>
</reg>
<reg name="VAP_VSM_VTX_ASSM" at="2184">
  <field name="position" bits="0"/>
  <field name="color" bits="2"/>
  <field name="sets" bits="17:10"/>
</reg>
<reg name="VAP_PSC_SGN_NORM_CNTL" at="21DC">
  <field name="method" bits="1:0" count="16"/>
</reg>
<reg name="VAP_TEX_TO_COLOR_CNTL" at="2218" chips="r500"/>
<reg name="VAP_CLIP_CNTL" at="221C">
  <field name="ucp_ena" bits="5:0"/>
  <field name="ps_ucp_mode" bits="15:14"/>
  <field name="clip_disable" bits="16"/>
  <field name="ucp_cull_only" bits="17"/>
  <field name="boundary_edge_flag" bits="18"/>
  <field name="color_is_texture" bits="21:20"/>
</reg>
<reg name="VAP_GB_VERT_CLIP_ADJ" at="2220" type="float"/>
<reg name="VAP_GB_VERT_DISC_ADJ" at="2224" type="float"/>
<reg name="VAP_GB_HORZ_CLIP_ADJ" at="2228" type="float"/>
<reg name="VAP_GB_HORZ_DISC_ADJ" at="222C" type="float"/>

<reg name="GB_ENABLE" at="4008">
  <field name="point_stuff" bits="0"/>
  <field name="line_stuff" bits="1"/>
  <field name="triangle_stuff" bits="2"/>
  <field name="stencil_auto" bits="5:4"/>
  <field name="tex_source" bits="17:16" count="8" type="tex_source"/>
</reg>
<reg name="GB_MSPOS0" at="4010"/>
<reg name="GB_MSPOS1" at="4014"/>
<reg name="GB_SELECT" at="401C"/>
<reg name="GB_AA_CONFIG" at="4020"/>
<reg name="GB_FIFO_SIZE" at="4024"/>
<reg name="GB_Z_PEQ_CONFIG" at="4028" chips="all -R300 -R350"/>
<reg name="SU_TEX_WRAP_PS3" at="4114" chips="r500"/>
<reg name="PS3_ENABLE" at="4118" chips="r500"/>
<reg name="GA_POINT_S0" at="4200" type="float"/>
<reg name="GA_POINT_T0" at="4204" type="float" doc="At the edge of greater y."/>
<reg name="GA_POINT_S1" at="4208" type="float"/>
<reg name="GA_POINT_T1" at="420C" type="float"/>
<reg name="GA_POINT_SIZE" at="421C" doc="Half sizes, in twelfths of a pixel.">
  <field name="height" bits="15:0"/>
  <field name="width" bits="31:16"/>
</reg>
<reg name="GA_POINT_MINMAX" at="4230">
  <field name="min" bits="15:0"/>
  <field name="max" bits="31:16"/>
</reg>
<reg name="GA_LINE_CNTL" at="4234">
  <field name="width" bits="15:0"/>
  <field name="end_type" bits="17:16" type="line_end"/>
</reg>
<reg name="GA_LINE_STIPPLE_CONFIG" at="4238"/>
<reg name="GA_COLOR_CONTROL_PS3" at="4258" chips="r500"/>
<reg name="GA_LINE_STIPPLE_VALUE" at="4260"/>
<reg name="GA_COLOR_CONTROL" at="4278">
  <field name="rgb_shading" bits="1:0" count="4" stride="4" type="shading"/>
  <field name="alpha_shading" bits="3:2" count="4" stride="4" type="shading"/>
  <field name="provoking" bits="17:16" type="provoking"/>
</reg>
<reg name="GA_POLY_MODE" at="4288">
  <field name="mode" bits="1:0"/>
  <field name="front" bits="6:4" type="poly_mode"/>
  <field name="back" bits="9:7" type="poly_mode"/>
</reg>
<reg name="GA_ROUND_MODE" at="428C">
  <field name="geometry_round" bits="1:0"/>
  <field name="color_round" bits="3:2"/>
  <field name="rgb_unclamped" bits="4"/>
  <field name="alpha_unclamped" bits="5"/>
  <field name="geometry_mask" bits="9:6"/>
</reg>
<reg name="GA_OFFSET" at="4290"/>
<reg name="SU_TEX_WRAP" at="42A0"/>
<reg name="SU_POLY_OFFSET_FRONT_SCALE" at="42A4" type="float"/>
<reg name="SU_POLY_OFFSET_FRONT_OFFSET" at="42A8" type="float"/>
<reg name="SU_POLY_OFFSET_BACK_SCALE" at="42AC" type="float"/>
<reg name="SU_POLY_OFFSET_BACK_OFFSET" at="42B0" type="float"/>
<reg name="SU_POLY_OFFSET_ENABLE" at="42B4">
  <field name="front" bits="0"/>
  <field name="back" bits="1"/>
  <field name="points_and_lines" bits="2"/>
</reg>
<reg name="SU_CULL_MODE" at="42B8">
  <field name="cull_front" bits="0"/>
  <field name="cull_back" bits="1"/>
  <field name="face" bits="2" doc="A positive area in window coordinates is the front."/>
</reg>
<reg name="SU_DEPTH_SCALE" at="42C0" type="float"/>
<reg name="SU_DEPTH_OFFSET" at="42C4" type="float"/>
<reg name="SU_REG_DEST" at="42C8"/>

<reg name="RS_COUNT" at="4300">
  <field name="it_count" bits="6:0"/>
  <field name="ic_count" bits="10:7"/>
  <field name="w_addr" bits="17:12"/>
  <field name="hires_en" bits="18"/>
</reg>
<reg name="RS_INST_COUNT" at="4304">
  <field name="last_inst" bits="3:0"/>
  <field name="w_en" bits="4"/>
  <field name="tx_offset" bits="7:5"/>
</reg>
<reg name="RS_IP" at="4310" count="8" chips="r300 r400">
  <field name="tex_ptr" bits="5:0"/>
  <field name="col_ptr" bits="8:6"/>
  <field name="col_fmt" bits="12:9" type="col_fmt"/>
  <field name="sel" bits="15:13" count="4" type="select"/>
</reg>
<reg name="RS_INST" at="4330" count="8" chips="r300 r400">
  <field name="tex_id" bits="2:0"/>
  <field name="tex_cn" bits="5:3"/>
  <field name="tex_addr" bits="10:6"/>
  <field name="col_id" bits="13:11"/>
  <field name="col_cn" bits="16:14" type="col_write"/>
  <field name="col_addr" bits="21:17"/>
  <field name="tex_adj" bits="22"/>
</reg>
<reg name="RS_IP" at="4074" count="16" chips="r500">
  <field name="tex_ptr" bits="5:0" count="4" doc="62 is 0.0 and 63 is 1.0."/>
  <field name="col_ptr" bits="26:24"/>
  <field name="col_fmt" bits="30:27" type="col_fmt"/>
  <field name="offset_en" bits="31"/>
</reg>
<reg name="RS_INST" at="4320" count="16" chips="r500">
  <field name="tex_id" bits="3:0"/>
  <field name="tex_cn" bits="4"/>
  <field name="tex_addr" bits="11:5"/>
  <field name="col_id" bits="15:12"/>
  <field name="col_cn" bits="17:16" type="col_write"/>
  <field name="col_addr" bits="24:18"/>
  <field name="tex_adj" bits="25"/>
  <field name="w_cn" bits="26"/>
</reg>

<word name="SC_CORNER" doc="Inclusive, with the chip's scissor_offset added.">
  <field name="x" bits="12:0"/>
  <field name="y" bits="25:13"/>
</word>
<reg name="SC_HYPERZ_EN" at="43A4"/>
<reg name="SC_EDGERULE" at="43A8">
  <field name="tri" bits="4:0"/>
  <field name="point" bits="9:5"/>
  <field name="line_lr" bits="14:10"/>
  <field name="line_rl" bits="19:15"/>
  <field name="line_tb" bits="24:20"/>
  <field name="line_bt" bits="29:25"/>
</reg>
<reg name="SC_CLIP_A" at="43B0" count="4" stride="8" type="SC_CORNER"/>
<reg name="SC_CLIP_B" at="43B4" count="4" stride="8" type="SC_CORNER"/>
<reg name="SC_CLIP_RULE" at="43D0"/>
<reg name="SC_SCISSOR0" at="43E0" type="SC_CORNER"/>
<reg name="SC_SCISSOR1" at="43E4" type="SC_CORNER"/>
<reg name="SC_SCREENDOOR" at="43E8"/>

</hardware>
