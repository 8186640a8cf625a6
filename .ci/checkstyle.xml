<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout belongs to google-java-format (.ci/format); these rules cover the rest. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength">
    <property name="max" value="900"/>
  </module>
  <module name="NewlineAtEndOfFile"/>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="UnusedLocalVariable"/>
    <module name="NeedBraces"/>
    <module name="EmptyStatement"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="StringLiteralEquality"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="OuterTypeFilename"/>
    <module name="PackageName"/>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ConstantName"/>
    <module name="UpperEll"/>
    <module name="TodoComment">
      <property name="format" value="TODO|FIXME"/>
    </module>
    <module name="MethodLength">
      <property name="max" value="90"/>
      <property name="countEmpty" value="false"/>
    </module>
    <module name="MatchXpath">
      <property name="query"
        value="/COMPILATION_UNIT[not(*/OBJBLOCK)]/PACKAGE_DEF[not(.//IDENT[@text='Internal' or @text='api'])]"/>
      <message key="matchxpath.match" value="Only jgo.api is public: mark the package @ApiStatus.Internal."/>
    </module>
    <module name="MatchXpath">
      <property name="query"
          value="//VARIABLE_DEF[./MODIFIERS/LITERAL_STATIC and not(./MODIFIERS/FINAL)]"/>
      <message key="matchxpath.match" value="No static mutable state: builds share one JVM."/>
    </module>
  </module>
</module>
