import Foundation
import RestGenRuntime

struct Problem: RESTModel {
    var code: String

    static let restMapping: RESTMapping<Problem> = RESTMapping {
        $0.field(\.code, "code")
    } make: {
        Problem(code: $0.next())
    }
}

struct Upload: RESTModel {
    var caption: String
    var photo: RESTFile

    static let restMapping: RESTMapping<Upload> = RESTMapping {
        $0.field(\.caption, "caption")
        $0.field(\.photo, "photo")
    } make: {
        Upload(caption: $0.next(), photo: $0.next())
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
    } make: {
        Post(id: $0.next(), title: $0.next(), summary: $0.next(), done: $0.next(), authorID: $0.next())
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
        } make: {
            Draft(title: $0.next(), done: $0.next(), authorID: $0.next())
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
        } make: {
            Patch(title: $0.next(), summary: $0.next(), done: $0.next())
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
        } make: {
            Query(authorID: $0.next(), tags: $0.next(), sort: $0.next())
        }
    }
}
