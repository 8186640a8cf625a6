@echo off
rem The same as: jgo tool nm
"%~dp0jgo.cmd" tool nm %*
