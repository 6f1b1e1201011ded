.\" SPDX-License-Identifier: MIT
.TH R300C 1
.SH NAME
r300c \- compile GLSL for ATI R300, R400 and R500 Radeons
.SH SYNOPSIS
.B r300c
.I command
.RI [ option ...]
.RI [ file ...]
.SH DESCRIPTION
.B r300c
compiles GLSL 1.10, 1.20 and ES 1.00 to the microcode of these chips, says
whether a program fits and why not, and runs tests on a simulator or a card.
.PP
A file's name gives its stage:
.BR .vert ", " .vs " or " .vsh ;
.BR .frag ", " .fs " or " .fsh ;
or
.B .shader_test
for a whole program in piglit's format.
The name
.B \-
is standard input.
A
.I path
may be a folder, which is searched for tests.
.SH COMMANDS
.TP
.BI compile " file" ...
Compile and link one program, of one stage or both, and report each resource
against its limit.
If it does not fit, also show the costliest source lines, the chain of lookups
behind too many indirections, and the uniforms that might make it fit.
.TP
.BI check " file" ...
Run the front end only.
.TP
.BI shader\-db " path" ...
Print statistics for each .shader_test in the format of Mesa's shader-db.
A refusal is a line of output, not a failure.
.TP
.BI run " path" ...
Run piglit tests: .shader_test files, and .vert or .frag files with a [config]
block.
.TP
.BI disasm " file"
Disassemble and check a captured command stream, or the output of
.B \-\-emit json
or
.BR "\-\-emit c" .
.TP
.BI opt " file" ...
Run passes on GLSL, or on NIR from a file of any other name, and print the
result.
.TP
.B chips
List the families, their cards and their limits.
.SH OPTIONS
.TP
.BI \-\-chip " chip"
A family, in any letter case.
.B compile
takes any number, and by default rv380, r420 and rv530.
.TP
.BI \-\-stage " stage"
.BR vert ", " frag " or " shader_test ,
for files whose names do not say.
If they all do, it overrules them.
.TP
.BR \-D ", " \-\-define " \fIname\fR[=\fIvalue\fR]"
Define a macro.
.TP
.BI \-\-uniform " name" = value ,\fR...
Compile a uniform in as a constant.
.TP
.BI \-\-emit " form"
Print
.BR glsl\-ir ", " nir ", " rc ", " asm ", " json " or " c
in place of the report.
.TP
.B \-\-explain
Show the costliest lines even if the program fits.
With
.BR "\-\-emit asm" ,
show each source line above its instructions.
.TP
.BR \-o ", " \-\-output " \fIfile\fR"
Write to a file, which appears whole or not at all.
.TP
.B \-\-link
Make
.B check
link the shaders too.
.TP
.BI \-\-passes " a" , b
The passes for
.BR opt ;
.B help
lists them.
.TP
.BR \-j ", " \-\-jobs " \fIn\fR"
Use
.I n
threads, not one for each core.
The output is the same.
.TP
.BI \-\-png " file"
Save the last picture of one test.
.TP
.BI \-\-device " node"
Draw on a card, such as /dev/dri/renderD128, not on the simulator.
.TP
.BI \-\-driconf " file"
Read compiler options from a file in Mesa's drirc format.
Those on the command line win.
.TP
.BI \-\-application " name"
The executable whose driconf sections apply.
.TP
.BR \-h ", " \-\-help ", " \-\-version
Print help, or the version.
.SH COMPILER OPTIONS
These go with any command.
In a driconf file their names have underscores for dashes.
% for option in options:
.TP
.B ${option.flag}
${option.help}
% endfor
.SH ENVIRONMENT
.TP
.B NO_COLOR
If set and not empty, there is no colour even on a terminal.
.SH EXIT STATUS
0 for success; 1 for an error in the input, a program that does not fit or a
failed test; 2 for wrong usage.
.SH EXAMPLES
.EX
r300c compile water.vert water.frag
r300c compile \-\-chip rv380 \-\-uniform lights=2 \-\-emit asm lit.frag
r300c run \-\-chip rv530 \-\-png out.png blur.shader_test
.EE
.SH BUGS
Nothing that r300c emits has run on a real card yet.
