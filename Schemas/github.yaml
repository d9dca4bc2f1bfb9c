# yaml-language-server: $schema=restgen.schema.json
# A part of GitHub's REST API: repositories, issues and labels.
api:
  name: GitHub
  baseURL: https://api.github.com
  keys: snake_case
  auth: bearer
  headers:
    Accept: application/vnd.github+json
    X-GitHub-Api-Version: 2022-11-28
  error: Problem
  fieldErrors: {at: errors, field: field, message: code}
  pagination: {style: link, size: per_page, pageSize: 30}

types:
  Problem:
    doc: Why a request failed.
    fields:
      message: string
      documentationURL: url?
      errors:
        type: list<Fault>?
        lossy: true # some endpoints list plain strings
  Fault:
    doc: One reason for a failed validation.
    fields:
      resource: string?
      field: string?
      code: string
      message: string?
  Account:
    doc: A user, an organisation or a bot.
    fields:
      id: int
      login: string
      kind: {enum: [User, Organization, Bot], from: type}
      avatarURL: url
      htmlURL: url
      siteAdmin: bool
  IssueState: {enum: [open, closed]}
  Milestone:
    fields:
      id: int
      number: int
      title: string
      state: IssueState
      dueOn: datetime?
  Reactions:
    fields:
      totalCount: int
      thumbsUp: {type: int, from: "+1"}
      thumbsDown: {type: int, from: "-1"}
      laugh: int
      hooray: int
      confused: int
      heart: int
      rocket: int
      eyes: int

resources:
  Repository:
    path: /repos/:owner
    key: name
    actions: [list, get, update, delete]
    fields:
      id: {type: int, readOnly: true}
      name: {type: string, example: hello-world}
      fullName: {type: string, readOnly: true}
      owner: {type: Account, readOnly: true}
      description: string?
      homepage: string?
      isPrivate: {type: bool, from: private, default: false}
      isFork: {type: bool, from: fork, readOnly: true}
      isArchived: {type: bool, from: archived, default: false}
      hasIssues: {type: bool, default: true}
      defaultBranch: {type: string, default: main}
      language: {type: string?, readOnly: true}
      license: {type: string?, from: license.spdx_id, readOnly: true}
      topics: {type: list<string>, default: [], readOnly: true}
      stargazersCount: {type: int, readOnly: true}
      forksCount: {type: int, readOnly: true}
      openIssuesCount: {type: int, readOnly: true}
      htmlURL: {type: url, readOnly: true}
      cloneURL: {type: url, readOnly: true}
      createdAt: {type: datetime, readOnly: true}
      updatedAt: {type: datetime, readOnly: true}
      pushedAt: {type: datetime?, readOnly: true}
    sort:
      by: {createdAt: created, updatedAt: updated, pushedAt: pushed, fullName: full_name}
      direction: direction
    routes:
      list: {route: GET /users/:owner/repos, auth: optional}
      get: {auth: optional}

  Issue:
    doc: An issue or a pull request.
    path: /repos/:owner/:repo/issues
    key: number
    actions: [list, get, create, update]
    fields:
      id: {type: int, readOnly: true}
      number: {type: int, readOnly: true}
      title: {type: string, minLength: 1, example: Found a bug}
      body: string?
      state: {type: IssueState, default: open, only: update}
      user: {type: Account?, readOnly: true}
      labels: {type: list<Label>, default: [], readOnly: true}
      labelNames: {type: list<string>?, from: labels, writeOnly: true}
      assignees: {type: list<Account>, default: [], readOnly: true}
      assigneeLogins: {type: list<string>?, from: assignees, writeOnly: true}
      milestone: {type: Milestone?, readOnly: true}
      isLocked: {type: bool, from: locked, readOnly: true}
      comments: {type: int, readOnly: true, doc: How many comments it has.}
      reactions: {type: Reactions?, readOnly: true}
      htmlURL: {type: url, readOnly: true}
      createdAt: {type: datetime, readOnly: true}
      updatedAt: {type: datetime, readOnly: true}
      closedAt: {type: datetime?, readOnly: true}
    filters: [state]
    sort:
      by: {createdAt: created, updatedAt: updated, comments: comments}
      direction: direction
    query:
      labels: {type: list<string>?, style: comma, doc: Only issues that have all these labels.}
      since: {type: datetime?, doc: Only issues updated at or after this time.}
    routes:
      list: {auth: optional}
      get: {auth: optional}
      addLabels:
        doc: Adds labels to an issue, and returns all that it then has.
        route: POST /repos/:owner/:repo/issues/:number/labels
        body: {fields: {labels: list<string>}}
        returns: list<Label>

  Label:
    swiftName: IssueLabel # SwiftUI has a Label
    path: /repos/:owner/:repo/labels
    key: name
    fields:
      id: {type: int, readOnly: true}
      name: {type: string, only: create, minLength: 1, example: bug}
      newName: {type: string?, writeOnly: true, only: update}
      color: {type: string, pattern: "^[0-9A-Fa-f]{6}$", example: d73a4a}
      description: {type: string?, maxLength: 100}
      isDefault: {type: bool, from: default, readOnly: true}
      url: {type: url, readOnly: true}
    routes:
      list: {auth: optional}
      get: {auth: optional}

routes:
  searchIssues:
    route: GET /search/issues
    auth: optional
    query: {q: string}
    returns: list<Issue>
    envelope: {many: items}
    pagination: {style: link, total: total_count}
