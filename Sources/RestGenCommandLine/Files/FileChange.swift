/// A file to create, replace or remove.
struct FileChange {
    let path: String
    /// Nil if there is no such file yet.
    let old: [UInt8]?
    /// Nil to remove the file.
    let new: [UInt8]?
}
