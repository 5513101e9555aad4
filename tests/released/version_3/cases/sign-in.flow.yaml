flow: Sign in
params: [name]
steps:
  - intent: Sign in
    data: {Username: "${name}", Password: "${secret:LIBRARY_PASSWORD}"}
