# SPDX-License-Identifier: MIT
# Bash completion for r300c. The words come from the command itself.

_r300c() {
   local word=$2 previous=$3 words=

   case $previous in
   --chip) words=$("$1" chips | awk '$2 ~ /^R[345]00$/ { print tolower($1) }') ;;
   --emit) words='glsl-ir nir rc asm json c' ;;
   --stage) words='vert frag shader_test' ;;
   --passes) words=$("$1" opt --passes help | grep -v '^ ') ;;
   *)
      if [[ $word == -* ]]; then
         words=$("$1" --help | sed -nE 's/^  (-., )?(--[a-z-]+).*/\2/p')
      elif ((COMP_CWORD == 1)); then
         words=$("$1" --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+) .*/\1/p')
      fi
      ;;
   esac

   mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _r300c r300c
