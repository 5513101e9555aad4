case: Rename a page
steps:
  - intent: Log in
    data:
      email: tester@example.com
      password: ${secret:APP_PASSWORD}
  - intent: Rename the Scratchpad page to "Idea Box"
    assert:
      - The page still says "Loose ideas go here."
      - The breadcrumb shows Idea Box
