package jgo.compile.export;

import java.util.List;
import jgo.compile.tree.Routine;
import jgo.compile.types.TypeParameter;
import jgo.objfile.export.Section;
import org.jspecify.annotations.Nullable;

/** The code of an imported function or method, decoded on demand under the importer's lock. */
final class ImportedFunction {
  private final ImportedFile file;
  private final int element;
  private final List<TypeParameter> receiverTypeParameters;
  private @Nullable FunctionFacts facts;
  private @Nullable Routine body;

  ImportedFunction(ImportedFile file, int element, List<TypeParameter> receiverTypeParameters) {
    this.file = file;
    this.element = element;
    this.receiverTypeParameters = receiverTypeParameters;
  }

  /** Unlike the signature, these can be had while the signature is being read. */
  List<TypeParameter> receiverTypeParameters() {
    return receiverTypeParameters;
  }

  FunctionFacts facts() {
    if (facts == null) {
      facts = FunctionFacts.read(file.container().element(Section.BODY, element));
    }
    return facts;
  }

  @Nullable Routine body() {
    if (body == null && facts().body() != FunctionFacts.NO_BODY) {
      body = new BodyReader(file, file.container().element(Section.BODY, facts().body())).routine();
    }
    return body;
  }
}
