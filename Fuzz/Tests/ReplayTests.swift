import Foundation
import RestGenTestSupport
import Testing

@Suite struct ReplayTests {
    @Test(arguments: FuzzTarget.all) func holdsForEachSeedAndEachFinding(target: FuzzTarget) throws {
        let inputs = try target.inputs()
        try #require(!inputs.isEmpty)
        for input in inputs { #expect(throws: Never.self, "\(input.text)") { try target.check(input) } }
    }

    @Test func eachFolderOfFindingsNamesATarget() {
        let folders = Project.entries(of: Project.root.appendingPathComponent("Fuzz/Findings"))
        #expect(Set(folders.map(\.lastPathComponent)).subtracting(FuzzTarget.all.map(\.name)) == [])
    }
}
