import Foundation
import RestGenTestSupport

/// A Markdown file of the project, as its code blocks and the text around them.
struct ManualPage {
    /// A fenced block. `label` is the word after its language: a file's path, or `manifest` or `fragment`.
    struct Block {
        let language: String
        let label: String?
        let text: String
    }

    /// From the checkout's root.
    static let paths: [String] =
        ["README.md", "CHANGELOG.md", "CONTRIBUTING.md"]
        + Project.entries(of: Project.root.appendingPathComponent("docs")).filter { $0.pathExtension == "md" }
        .map { "docs/" + $0.lastPathComponent }

    let blocks: [Block]
    let prose: String

    init(_ file: URL) throws {
        let parts = try contents(of: file).components(separatedBy: "\n```").enumerated()
        prose = parts.filter { $0.offset.isMultiple(of: 2) }.map(\.element).joined()
        blocks = parts.filter { !$0.offset.isMultiple(of: 2) }.map { _, part in
            let words = part.prefix { $0 != "\n" }.split(separator: " ").map(String.init)
            return Block(
                language: words.first ?? "", label: words.dropFirst().first,
                text: String(part.drop { $0 != "\n" }.dropFirst()))
        }
    }

    /// The blocks of a language that have no label.
    func samples(_ language: String) -> [String] {
        blocks.filter { $0.language == language && $0.label == nil }.map(\.text)
    }

    /// The targets of its links within the project.
    var links: [String] { prose.matches(of: /\]\(([^):\s]+)\)/).map { String($0.1) } }

    /// The names that GitHub gives its headings.
    var anchors: [String] {
        prose.matches(of: /\n#+ (.+)/).map {
            $0.1.lowercased().replacing(" ", with: "-").filter { $0.isLetter || $0.isNumber || "-_".contains($0) }
        }
    }
}
