/// A transformer, with the nodes of a `map` that each use reads as its own type.
struct TransformerSource {
    var transformer: Transformer
    var rows: [Node.Entry] = []
}
