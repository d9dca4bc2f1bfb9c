import RestGenJSON
import RestGenSchema

extension Sample {
    /// The samples that this file holds: itself, or for recorded traffic the JSON replies to GETs of its busiest host.
    package func unpacked() throws(Diagnostic) -> [Sample] {
        guard let traffic = documents.first.flatMap(HARFile.init) else { return [self] }
        func segments(of entry: HARFile.Entry) -> [Substring] {
            entry.path.split(separator: "/").map { $0.hasSuffix(".json") ? $0.dropLast(5) : $0 }
        }
        let lists = Set(traffic.entries.filter { $0.body?.first { $0 > 0x20 } == UInt8(ascii: "[") }.map(segments))
        let replies = traffic.entries.compactMap { entry -> (entry: HARFile.Entry, sample: Sample)? in
            guard entry.method == "GET", (200..<300).contains(entry.status), let body = entry.body else { return nil }
            // A reply is named by the last segment of its path that is no key.
            let segments = segments(of: entry)
            let values = (try? body.withUnsafeBytes { try JSONValue(parsing: $0) })?.object?.values ?? []
            let isRecord =
                lists.contains(segments.dropLast())
                && values.map { $0.string ?? $0.description }.contains(String(segments.last ?? ""))
            guard let name = segments.dropLast(isRecord ? 1 : 0).last(where: { !$0.contains(where: \.isNumber) })
            else { return nil }
            return (try? Sample(path: "\(path)#\(entry.number)/\(name)", contents: body)).map { (entry, $0) }
        }
        guard let origin = HARFile.busiestOrigin(of: replies.map(\.entry)) else {
            throw Diagnostic(
                .error, "the recording has no GET that was answered with JSON; save it with its content",
                at: SourceLocation(file: path))
        }
        return replies.filter { $0.entry.origin == origin && $0.sample.documents != [[]] }.map(\.sample)
    }
}
