// Importing the package defines the three elements. They are set up by attributes.

/** The attributes of `<kindex-validator>` and `<kindex-explorer>`. */
export interface KindexAttributes {
  /** A spec's name or URL; `+` layers several. The default is the newest Kubernetes in the package. */
  spec?: string;
  /** The default follows the page. */
  theme?: "light" | "dark";
}

/** The attributes of `<kindex-schema>`. */
export interface KindexSchemaAttributes extends KindexAttributes {
  /** `Job` or `batch/v1/Job`. */
  kind: string;
  /** The field whose children are shown, such as `spec.template`. */
  path?: string;
}

declare global {
  interface HTMLElementTagNameMap {
    /** The fields of one kind. */
    "kindex-schema": HTMLElement;
    /** An editor that checks a manifest, starting from the YAML inside the element. */
    "kindex-validator": HTMLElement;
    /** The whole explorer. */
    "kindex-explorer": HTMLElement;
  }
}
