import RestGenSchema

/// A file that a build system watches, and that lists the other files that it watches, with a null between two.
struct InputList {
    let path: String

    /// Replaces the list with a copy if any of `inputs` is not watched, which makes the next build generate again.
    func renew(ifLacking inputs: [String]) throws(FileError) {
        let contents = try InputFile.bytes(at: path, limit: Limits.inputBytes)
        let listed = Set(contents.split(separator: 0).map { FileName.normalized(String(decoding: $0, as: UTF8.self)) })
        guard !listed.isSuperset(of: inputs.map(FileName.normalized)) else { return }
        try Folder.splitting(path).folder.apply([FileChange(path: path, old: nil, new: contents)])
    }
}
