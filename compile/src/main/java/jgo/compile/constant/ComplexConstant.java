package jgo.compile.constant;

/** A complex constant. */
public record ComplexConstant(FloatConstant real, FloatConstant imaginary) implements Constant {
  ComplexConstant add(ComplexConstant other) {
    return new ComplexConstant(real.add(other.real), imaginary.add(other.imaginary));
  }

  ComplexConstant multiply(ComplexConstant other) {
    return new ComplexConstant(
        real.multiply(other.real).add(imaginary.multiply(other.imaginary).negate()),
        real.multiply(other.imaginary).add(imaginary.multiply(other.real)));
  }

  ComplexConstant divide(ComplexConstant other) {
    ComplexConstant conjugate = new ComplexConstant(other.real, other.imaginary.negate());
    FloatConstant norm = other.multiply(conjugate).real;
    ComplexConstant scaled = multiply(conjugate);
    return new ComplexConstant(scaled.real.divide(norm), scaled.imaginary.divide(norm));
  }

  @Override
  public String toString() {
    return "(" + real + " + " + imaginary + "i)";
  }
}
