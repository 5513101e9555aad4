version: v2
lint:
  use: [STANDARD, COMMENT_ENUM, COMMENT_MESSAGE, COMMENT_RPC, COMMENT_SERVICE]
  # The rules and a model are given the same request, and a model's plan is also stored.
  ignore_only:
    RPC_REQUEST_RESPONSE_UNIQUE: [trodden_core/v1/planner.proto]
    RPC_REQUEST_STANDARD_NAME: [trodden_core/v1/planner.proto]
    RPC_RESPONSE_STANDARD_NAME: [trodden_core/v1/planner.proto]
breaking:
  use: [FILE, FIELD_NO_DELETE_UNLESS_NUMBER_RESERVED]
  # A field that only ever passed between the planner and the executor may be reserved.
  ignore_only:
    FIELD_NO_DELETE: [trodden_core/v1/case.proto]
