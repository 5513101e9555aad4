<?php
// Write a configuration and sample bookmarks.
require getcwd() . '/autoload.php';
require_once 'application/Utils.php';
require_once 'application/http/UrlUtils.php';
require_once 'application/bookmark/LinkUtils.php';
$data = getenv('APP_STATE') . '/data';
file_put_contents("$data/config.json.php", "<?php /*\n" . json_encode([
    'credentials' => ['login' => 'tester', 'salt' => 'sample',
        'hash' => sha1('Bench-pass-2024' . 'tester' . 'sample')],
    'general' => ['title' => 'Sample bookmarks', 'timezone' => 'Europe/London',
        'header_link' => '/', 'enable_async_metadata' => false],
    'updates' => ['check_updates' => false],
    'thumbnails' => ['mode' => 'none'],
    'translation' => ['language' => 'en'],
    'api' => ['enabled' => false, 'secret' => 'sample'],
]) . "\n*/ ?>");
$bookmarks = new Shaarli\Bookmark\BookmarkArray();
foreach ([
    ['Sourdough basics', 'A starter guide to bread.', 'recipes baking', false],
    ['Lentil soup', 'Quick winter dinner.', 'recipes', false],
    ['Night trains of Europe', 'Routes and fares.', 'travel', false],
    ['Packing checklist', 'What to bring on a short trip.', 'travel todo', true],
    ['Python style notes', 'Naming and layout.', 'coding', false],
    ['Old conference agenda', 'Talks from last year.', 'coding archive', false],
] as $id => [$title, $text, $tags, $private]) {
    $bookmark = (new Shaarli\Bookmark\Bookmark())->setId($id)->setTitle($title)
        ->setUrl("https://sample.invalid/page-$id")->setDescription($text)
        ->setTagsString($tags)->setPrivate($private)->setSticky(false)
        ->setCreated(new DateTime('2024-03-1' . $id . ' 10:00'))->setShortUrl("sampl$id");
    $bookmarks[$id] = $bookmark;
}
$bookmarks->reorder();
$packed = base64_encode(gzdeflate(serialize($bookmarks)));
file_put_contents("$data/datastore.php", "<?php /* $packed */ ?>");
