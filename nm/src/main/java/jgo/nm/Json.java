package jgo.nm;

import com.google.common.primitives.UnsignedLong;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonObject;
import java.util.Locale;
import jgo.nm.api.Api;

/** The listings as JSON, with one object to a line. */
final class Json {
  private final Gson gson = new GsonBuilder().disableHtmlEscaping().create();
  private final StringBuilder text = new StringBuilder();
  private final String file;

  Json(String file) {
    this.file = file;
  }

  void symbol(String member, Listing.Entry entry) {
    JsonObject line = start();
    if (!member.isEmpty()) {
      line.addProperty("member", member);
    }
    line.addProperty("name", entry.name());
    line.addProperty("type", entry.code());
    if (entry.code() != Listing.UNDEFINED) {
      line.addProperty("address", UnsignedLong.fromLongBits(entry.address()).bigIntegerValue());
      line.addProperty("size", entry.size());
    }
    finish(line);
  }

  Json sizes(PackageSizes sizes) {
    for (PackageSizes.Row row : sizes.rows()) {
      JsonObject line = start();
      line.addProperty("package", row.name());
      line.addProperty("size", row.size());
      line.addProperty("code", row.code());
      line.addProperty("data", row.data());
      finish(line);
    }
    return this;
  }

  Json api(Api api) {
    for (Api.Declaration declaration : api.declarations()) {
      JsonObject line = start();
      line.addProperty("package", api.packageName());
      line.addProperty("kind", declaration.kind().name().toLowerCase(Locale.ROOT));
      line.addProperty("name", declaration.name());
      line.addProperty("text", declaration.text());
      finish(line);
    }
    return this;
  }

  @Override
  public String toString() {
    return text.toString();
  }

  private JsonObject start() {
    JsonObject line = new JsonObject();
    line.addProperty("file", file);
    return line;
  }

  private void finish(JsonObject line) {
    gson.toJson(line, text);
    text.append('\n');
  }
}
