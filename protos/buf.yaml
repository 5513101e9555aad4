version: v2
lint:
  use: [STANDARD, COMMENT_ENUM, COMMENT_MESSAGE, COMMENT_RPC, COMMENT_SERVICE]
breaking:
  use: [FILE, FIELD_NO_DELETE_UNLESS_NUMBER_RESERVED]
  # A field that only ever passed between the planner and the executor may be reserved.
  ignore_only:
    FIELD_NO_DELETE: [trodden_core/v1/case.proto]
