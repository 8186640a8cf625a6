package jgo.compile.constant;

/**
 * The value of a constant expression. Values of one class are {@code equals} when they are equal;
 * {@link Constants} computes across classes.
 */
public sealed interface Constant
    permits BoolConstant, StringConstant, IntConstant, FloatConstant, ComplexConstant {}
