@echo off
rem Runs jgo on Windows, in a new JVM each time. It needs Java 25, in JAVA_HOME or on the PATH.
rem In a checkout, first build the jars: mvn package -DskipTests
setlocal
set "jgo_java=java"
if defined JAVA_HOME set "jgo_java=%JAVA_HOME%\bin\java"
set "jgo_jars=%~dp0..\lib\*"
if exist "%~dp0..\pom.xml" set "jgo_jars=%~dp0..\driver\target\*;%~dp0..\driver\target\lib\*"
if not defined GOROOT if exist "%~dp0..\go\VERSION" set "GOROOT=%~dp0..\go"
"%jgo_java%" "@%~dp0lib\jvm.options" -cp "%jgo_jars%" jgo.driver.Main %*
exit /b %errorlevel%
