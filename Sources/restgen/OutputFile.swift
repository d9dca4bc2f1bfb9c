import RestGenCommandLine

/// Where a command puts the one document that it makes.
enum OutputFile {
    static let output: Option = Option(
        "--output", short: "-o", valueName: "FILE", help: "Write to FILE, not to standard output.")
    static let force: Option = Option("--force", help: "Replace FILE if it has other content.")
    static let options: [Option] = [output, force]

    /// Writes as `options` ask.
    static func write(_ text: String, as arguments: Arguments) throws {
        try write(text, to: arguments.value(of: output), force: arguments.has(force))
    }

    /// Prints `text` if `path` is nil. A file with other content may hold a user's edits, so it takes `force`.
    static func write(_ text: String, to path: String?, force: Bool = false) throws {
        guard let path, path != "-" else { return try Console.output.write(text) }
        let (folder, name) = Folder.splitting(path)
        guard !name.isEmpty else { throw UsageError("--output must name a file, and '\(path)' does not") }
        try folder.write(text, toFile: name, replacing: force)
    }
}
