package jgo.driver.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import java.util.Base64;
import java.util.Collection;

/** The name of a cache entry: a hash of everything that decides its contents. */
public record Key(HashCode hash) {
  private static final int BUILD_ID_LENGTH = 20;

  public static Builder of(String kind) {
    return new Builder().add(kind);
  }

  /** Returns the key in the form of one part of a Go build id. */
  public String buildId() {
    return Base64.getUrlEncoder().encodeToString(hash.asBytes()).substring(0, BUILD_ID_LENGTH);
  }

  /** Collects inputs. Each goes in with its length, so different inputs never run together. */
  public static final class Builder {
    private final Hasher hasher = Hashing.sha256().newHasher();

    private Builder() {}

    public Builder add(String text) {
      return add(text.getBytes(UTF_8));
    }

    public Builder add(HashCode hash) {
      return add(hash.asBytes());
    }

    public Builder add(Collection<String> texts) {
      hasher.putInt(texts.size());
      texts.forEach(this::add);
      return this;
    }

    private Builder add(byte[] bytes) {
      hasher.putInt(bytes.length).putBytes(bytes);
      return this;
    }

    public Key build() {
      return new Key(hasher.hash());
    }
  }
}
