import Foundation
import RestGenRuntime

struct Problem: RESTModel {
    var code: String

    static let restMapping: RESTMapping<Problem> = RESTMapping { $0.field(\.code, "code") }
}

struct Upload: RESTModel {
    var caption: String
    var photo: RESTFile

    static let restMapping: RESTMapping<Upload> = RESTMapping {
        $0.field(\.caption, "caption")
        $0.field(\.photo, "photo")
    }
}

struct Post: RESTResource {
    let id: Int
    var title: String
    var summary: String?
    var done: Bool
    var authorID: Int

    static var restKeyPath: KeyPath<Post, Int> { \.id }

    static let restMapping: RESTMapping<Post> = RESTMapping {
        $0.field(\.id, "id")
        $0.field(\.title, "title")
        $0.field(\.summary, "summary")
        $0.field(\.done, "done")
        $0.field(\.authorID, "authorID", from: "author_id")
    }

    struct Draft: RESTDraft {
        typealias Resource = Post

        var title: String
        var done: Bool
        var authorID: Int

        static let restMapping: RESTMapping<Draft> = RESTMapping {
            $0.field(\.title, "title")
            $0.field(\.done, "done")
            $0.field(\.authorID, "authorID", from: "author_id")
        }
    }

    struct Patch: RESTPatch {
        typealias Resource = Post

        var title: String?
        var summary: RESTClearable<String> = nil
        var done: Bool?

        static let restMapping: RESTMapping<Patch> = RESTMapping {
            $0.field(\.title, "title")
            $0.clearable(\.summary, "summary")
            $0.field(\.done, "done")
        }
    }

    enum SortField: String {
        case title
    }

    struct Query: RESTModel {
        var authorID: Int?
        var tags: [String]?
        var sort: RESTSort<SortField>?

        static let restMapping: RESTMapping<Query> = RESTMapping {
            $0.field(\.authorID, "authorID", from: "author_id")
            $0.field(\.tags, "tags")
            $0.field(\.sort, "sort")
        }
    }
}
