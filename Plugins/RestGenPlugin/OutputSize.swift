import Foundation

/// Guesses how many files a schema's output should take, which a build must know before the generator exists.
///
/// A wrong guess only makes the files larger or smaller than is best, since the generator is told the number.
enum OutputSize {
    /// The bytes of each kind of input that give about 1,000 lines of models. An edit recompiles whole files, and
    /// nobody has to look through these, so they are smaller than those of the command line.
    private static let schemaBytes: Double = 4_000
    private static let documentBytes: Double = 60_000
    private static let mostFiles: Int = 64

    /// A power of two, so that it seldom changes. `inputs` are the schema and the files that it names.
    static func fileCount(for inputs: [URL]) -> Int {
        let needed = inputs.reduce(0) { $0 + share(of: $1) }
        var count = 1
        while Double(count) < needed, count < mostFiles { count *= 2 }
        return count
    }

    /// A file that declares no types, such as one of fixtures, counts for nothing.
    private static func share(of file: URL) -> Double {
        guard let data = try? Data(contentsOf: file, options: .mappedIfSafe) else { return 0 }
        func has(_ key: String) -> Bool {
            ["\(key):", "\"\(key)\""].contains { data.range(of: Data($0.utf8)) != nil }
        }
        // A schema may have a field named `responses`, and a document a parameter named `fields`.
        let isDocument = has("$ref") || has("responses") && (has("paths") || !has("fields"))
        if isDocument { return Double(data.count) / documentBytes }
        return has("fields") ? Double(data.count) / schemaBytes : 0
    }
}
