package jgo.compile.types;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A package and its package-level names. One compilation has one object for each path. */
public final class GoPackage {
  /** Supplies an imported package's entities on demand, under the importer's lock. */
  public interface Loader {
    /** Decodes the entity, giving the same object every time; null if there is none. */
    @Nullable Entity load(String name);

    /** Every name that {@link #load} knows, in a fixed order. */
    Collection<String> names();
  }

  private final String path;
  private final Map<String, Entity> entities = new ConcurrentHashMap<>();
  private final List<String> declaredNames = new ArrayList<>();
  private volatile String name;
  private volatile List<GoPackage> imports = List.of();
  private volatile @Nullable Loader loader;

  public GoPackage(String path, String name) {
    this.path = path;
    this.name = name;
  }

  public String path() {
    return path;
  }

  public String name() {
    return name;
  }

  public void setName(String name) {
    this.name = name;
  }

  /** The packages imported directly, in order of first mention. */
  public List<GoPackage> imports() {
    return imports;
  }

  public void setImports(List<GoPackage> imports) {
    this.imports = List.copyOf(imports);
  }

  public void setLoader(Loader loader) {
    this.loader = loader;
  }

  /** Adds an entity, unless its name is taken: then returns the entity that has it. */
  public @Nullable Entity declare(Entity entity) {
    Entity existing = entities.putIfAbsent(entity.name(), entity);
    if (existing == null) {
      synchronized (declaredNames) {
        declaredNames.add(entity.name());
      }
    }
    return existing;
  }

  public @Nullable Entity lookup(String identifier) {
    Entity entity = entities.get(identifier);
    if (entity == null && loader != null) {
      entity = loader.load(identifier);
      if (entity != null) {
        entities.putIfAbsent(identifier, entity);
      }
    }
    return entity;
  }

  /** The loader's names if there is one; otherwise the declared names, in order. */
  public Collection<String> names() {
    if (loader != null) {
      return loader.names();
    }
    synchronized (declaredNames) {
      return List.copyOf(declaredNames);
    }
  }

  @Override
  public String toString() {
    return path;
  }
}
