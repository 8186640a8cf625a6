@echo off
rem The same as: jgo tool compile
"%~dp0jgo.cmd" tool compile %*
