import Foundation
import RestGenMock
import RestGenRuntime

// The mock starts with the schema's fixtures. `BlogClient(transport: mock.transport)` would need no socket.
let mock = try MockServer(BlogFixtures.blueprint)
let url = try await mock.listen()
let blog = BlogClient(baseURL: url, auth: .bearer("token"), plugins: [RESTLoggingPlugin { print("  \($0)") }])

let post = try await blog.posts.create(Post.Draft(title: "Hello", summary: "A first post", authorID: 1))
print("Created post \(post.id), with the status \(post.status.rawValue)\n")

var edited = post
edited.title = "Hello, world"
edited.summary = nil
let saved = try await blog.posts.save(edited, from: post)
print("Saved only what changed; the title is now \"\(saved.title)\"\n")

do {
    _ = try await blog.posts.create(Post.Draft(title: "By nobody", authorID: 99))
} catch let error as RESTError {
    print("Refused: \(error.fieldErrors)\n")
}

var count = 0
for try await _ in blog.posts.all() { count += 1 }
print("Listed \(count) posts\n")

mock.failNext(.status(503))
do {
    try await blog.posts.delete(post.id)
} catch let error as RESTError {
    print("Failed on purpose: \(error)\n")
}

try await blog.posts.delete(post.id)
print("Deleted post \(post.id)")
mock.stop()
