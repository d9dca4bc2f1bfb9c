extension String {
    /// The name without the differences between naming styles.
    package var foldedName: String { lowercased().filter { $0 != "_" && $0 != "-" } }
}
