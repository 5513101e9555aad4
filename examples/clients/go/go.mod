module trodden.example/client

go 1.19
