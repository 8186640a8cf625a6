package jgo.compile.types;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A declared function or method, or a method of an interface (which has no receiver). */
public final class Function extends Declared implements Entity {
  private final Function origin;
  private final @Nullable Named instance;
  private boolean pointerReceiver;
  private volatile @Nullable Deferred loader;
  private volatile @Nullable Signature signature;

  public Function(String name, @Nullable GoPackage pkg, int position, Signature signature) {
    this(name, pkg, position, false);
    setSignature(signature);
  }

  /** A function whose signature is set later, perhaps by a loader. */
  public Function(String name, @Nullable GoPackage pkg, int position, boolean pointerReceiver) {
    super(name, pkg, position);
    this.origin = this;
    this.instance = null;
    this.pointerReceiver = pointerReceiver;
  }

  private Function(Function origin, Named instance) {
    super(origin.name(), origin.pkg(), origin.position());
    this.origin = origin;
    this.instance = instance;
    this.pointerReceiver = origin.pointerReceiver;
  }

  Function instanceFor(Named receiverType) {
    return new Function(this, receiverType);
  }

  /** Leaves {@link #setSignature} until the signature is asked for. */
  public void setLoader(Deferred loader) {
    this.loader = loader;
  }

  /** For the checker, which learns this from the syntax before it resolves the signature. */
  public void setPointerReceiver() {
    this.pointerReceiver = true;
  }

  public void setSignature(Signature signature) {
    Variable receiver = signature.receiver();
    this.pointerReceiver = receiver != null && Types.unalias(receiver.type()) instanceof Pointer;
    this.signature = signature;
    // A loader would keep alive all that it could load from.
    this.loader = null;
  }

  /** For a method of an instantiated type, the method as declared; otherwise this function. */
  public Function origin() {
    return origin;
  }

  public boolean hasPointerReceiver() {
    return pointerReceiver;
  }

  /** The type T of a receiver T or *T; null for functions and the methods of interfaces. */
  public @Nullable Named receiverBase() {
    if (instance != null) {
      return instance;
    }
    Variable receiver = signature().receiver();
    return receiver != null && Types.dereference(receiver.type()) instanceof Named base
        ? base
        : null;
  }

  public Signature signature() {
    return (Signature) type();
  }

  /** The signature; {@link Basic#INVALID} only while the checker is working on it. */
  @Override
  public Type type() {
    Deferred pending = loader;
    if (pending != null) {
      pending.force();
    }
    if (signature == null && instance != null && origin.type() instanceof Signature generic) {
      List<TypeParameter> parameters = generic.receiverTypeParameters();
      boolean wellFormed = parameters.size() == instance.typeArguments().size();
      signature =
          wellFormed
              ? new Substitution(parameters, instance.typeArguments()).instantiate(generic)
              : generic;
    }
    Signature known = signature;
    return known != null ? known : Basic.INVALID;
  }
}
