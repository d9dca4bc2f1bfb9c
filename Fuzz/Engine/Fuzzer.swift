import Foundation
import RestGenTestSupport

/// Alone, it lists the targets. `TARGET FOLDER [-flag=value | FILE]...` fuzzes one, or runs it on those files.
@main enum Fuzzer {
    // libFuzzer calls back through C functions, from one thread.
    nonisolated(unsafe) fileprivate static var target: FuzzTarget?
    nonisolated(unsafe) fileprivate static var mutator: TreeMutator?

    static func main() throws {
        let (arguments, names) = (CommandLine.arguments, FuzzTarget.all.map(\.name).joined(separator: " "))
        guard arguments.count > 2 else { return print(names) }
        guard let target = FuzzTarget.all.first(where: { $0.name == arguments[1] }) else {
            print("error: there is no target '\(arguments[1])'; there are: \(names)")
            exit(2)
        }
        self.target = target
        let (folder, given) = (URL(fileURLWithPath: arguments[2]), Array(arguments.dropFirst(3)))
        let own = given.allSatisfy { $0.hasPrefix("-") } ? try prepare(target, in: folder) : []
        var pointers = ([arguments[0], "-timeout=20", "-print_final_stats=1"] + own + given).map { strdup($0) } + [nil]
        var count = Int32(pointers.count - 1)
        let status = pointers.withUnsafeMutableBufferPointer { pointers in
            var start = pointers.baseAddress
            return runDriver(&count, &start) { testOneInput($0, $1) }
        }
        exit(status)
    }

    /// Writes the seeds and the dictionary, and gives the arguments that name them.
    private static func prepare(_ target: FuzzTarget, in folder: URL) throws -> [String] {
        let corpus = folder.appendingPathComponent("corpus/" + target.name)
        let findings = folder.appendingPathComponent("findings/" + target.name)
        for made in [corpus, findings] {
            try FileManager.default.createDirectory(at: made, withIntermediateDirectories: true)
        }
        let inputs = try target.inputs()
        for (index, input) in inputs.enumerated() {
            try input.write(to: corpus.appendingPathComponent("seed-\(index)"))
        }
        if target.isTree { mutator = TreeMutator(seeds: inputs) }
        let dictionary = folder.appendingPathComponent(target.name + ".dict")
        let lines = target.words.map { "\"" + $0.utf8.map { String(format: "\\x%02x", $0) }.joined() + "\"\n" }
        try Data(lines.joined().utf8).write(to: dictionary)
        return ["-max_len=\(target.maxLength)", "-artifact_prefix=\(findings.path)/", corpus.path]
            + (lines.isEmpty ? [] : ["-dict=" + dictionary.path])
    }
}

@_extern(c, "LLVMFuzzerRunDriver")
private func runDriver(
    _ count: UnsafeMutablePointer<Int32>,
    _ arguments: UnsafeMutablePointer<UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?>,
    _ test: @convention(c) (UnsafePointer<UInt8>, Int) -> Int32
) -> Int32

@_extern(c, "LLVMFuzzerMutate")
private func mutateBytes(_ bytes: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int) -> Int

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ bytes: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
    do {
        try Fuzzer.target?.check(Data(bytes: bytes, count: count))
        return 0
    } catch {
        fatalError("\(error)")
    }
}

@_cdecl("LLVMFuzzerCustomMutator")
public func mutate(_ bytes: UnsafeMutablePointer<UInt8>, _ count: Int, _ capacity: Int, _ seed: UInt32) -> Int {
    guard seed % 8 != 0, let mutator = Fuzzer.mutator else { return mutateBytes(bytes, count, capacity) }
    var random = SeededGenerator(seed: UInt64(seed))
    let mutant = mutator.mutate(Data(bytes: bytes, count: count), using: &random) { text in
        var buffer = Array(text.utf8) + repeatElement(0, count: 16)
        let (length, room) = (text.utf8.count, buffer.count)
        let changed = mutateBytes(&buffer, length, room)
        return String(decoding: buffer[..<changed], as: UTF8.self)
    }
    guard let mutant, mutant.count <= capacity else { return mutateBytes(bytes, count, capacity) }
    mutant.copyBytes(to: bytes, count: mutant.count)
    return mutant.count
}
