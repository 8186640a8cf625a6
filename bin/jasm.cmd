@echo off
rem The same as: jgo tool asm
"%~dp0jgo.cmd" tool asm %*
