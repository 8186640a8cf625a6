@echo off
rem The same as: jgo tool link
"%~dp0jgo.cmd" tool link %*
